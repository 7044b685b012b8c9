//! The man pages.

use crate::workspace::Workspace;

#[test]
fn every_command_has_a_page_with_its_flags() {
    let here = Workspace::new();
    here.text("man man/man1");
    for (page, word) in [("", "strict"), ("-match", "timemargin"), ("-meter-measure", "limits")] {
        let text = here.read(&format!("man/man1/muehle{page}.1"));
        assert!(text.contains(".TH muehle") && text.contains(word), "{text}");
    }
    here.refuses("man man/man1/muehle.1", "cannot write to");
}
