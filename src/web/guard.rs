//! Keeps other sites out, which any page in the user's browser could otherwise reach us from.

use super::http::{Head, Response, Status};

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const IMPLIED_PORT: u16 = 80;

/// A foreign `Host` is a foreign name that was made to resolve to loopback. A foreign `Origin` is
/// another site's script or form; browsers send one with every POST.
pub fn check(head: &Head, port: u16) -> Result<(), Response> {
    let Some(host) = head.header("Host")?.filter(|host| is_own(host, port)) else {
        let text = format!("foreign Host; open http://{}:{port}/", OWN_NAMES[0]);
        return Err(Response::error(Status::FORBIDDEN, text));
    };
    match head.header("Origin")? {
        Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            Err(Response::error(Status::FORBIDDEN, "foreign Origin; only the board itself may ask"))
        }
        _ => Ok(()),
    }
}

fn is_own(host: &str, port: u16) -> bool {
    let name = host.strip_suffix(&format!(":{port}")).or((port == IMPLIED_PORT).then_some(host));
    name.is_some_and(|name| OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_port_80_may_be_left_out() {
        assert!(is_own("localhost", 80) && is_own("LOCALHOST:80", 80));
        assert!(!is_own("localhost", 8080) && !is_own("localhost:8080", 80));
    }
}
