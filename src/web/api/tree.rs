//! A game's tree as a list, which stays flat however long or deep the game is.

use serde::{Deserialize, Serialize};

use super::RefusalParts;
use super::game::token;
use crate::record::{DEEPEST_VARIATION, Glyph, Line, Ply};
use crate::rules::Game;

/// A move, or the root as the list's first entry. Of siblings, the first continues the line.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct TreeNode {
    /// The index of an earlier entry.
    parent: usize,
    #[serde(rename = "move")]
    token: String,
    /// The comments before the move.
    intro: Vec<String>,
    comments: Vec<String>,
    glyphs: Vec<u8>,
}

pub fn flatten(mut line: Line) -> Vec<TreeNode> {
    let mut nodes = vec![TreeNode { comments: line.comments.split_off(0), ..TreeNode::default() }];
    append(line, 0, &mut nodes);
    nodes
}

fn append(Line { comments: mut intro, plies }: Line, mut parent: usize, nodes: &mut Vec<TreeNode>) {
    for Ply { mv, glyphs, comments, variations } in plies {
        let (index, glyphs) = (nodes.len(), glyphs.iter().map(|glyph| glyph.0).collect());
        nodes.push(TreeNode {
            parent,
            token: token(mv),
            intro: intro.split_off(0),
            comments,
            glyphs,
        });
        variations.into_iter().for_each(|variation| append(variation, parent, nodes));
        parent = index;
    }
    // A variation may be a comment alone.
    nodes[parent].comments.append(&mut intro);
}

/// The main line, if all lines are legal from the start of `game`.
pub fn unflatten(nodes: &[TreeNode], game: &Game) -> Result<Line, RefusalParts> {
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().filter(|(index, node)| node.parent < *index) {
        children[node.parent].push(index);
    }
    let Some(root) = nodes.first() else { return Ok(Line::default()) };
    // The reader lets a variation go on after a repetition.
    let game = Game::from_position(game.rules().with_repetition(false), game.start());
    let mut line = Walk { nodes, children: &children, game }.line(&children[0], 0)?;
    line.comments.splice(..0, root.comments.iter().cloned());
    Ok(line)
}

struct Walk<'a> {
    nodes: &'a [TreeNode],
    children: &'a [Vec<usize>],
    game: Game,
}

impl<'a> Walk<'a> {
    /// The line that begins with the first of `siblings`. The game is left as it was.
    fn line(&mut self, mut siblings: &'a [usize], depth: usize) -> Result<Line, RefusalParts> {
        if depth > DEEPEST_VARIATION {
            let limit = DEEPEST_VARIATION.to_string();
            let text = format!("variations may be nested {limit} deep at most");
            return Err(RefusalParts::new("tooDeep", vec![limit], text));
        }
        let (mut line, played) = (Line::default(), self.game.moves().len());
        while let [first, others @ ..] = siblings {
            let TreeNode { token, intro, comments, glyphs, .. } = &self.nodes[*first];
            let variations = others.chunks(1).map(|other| self.line(other, depth + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            let before = line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments);
            before.extend_from_slice(intro);
            let (mv, glyphs) = (self.game.read_move(token)?, glyphs.iter().copied().map(Glyph));
            let number = self.game.moves().len() + 1;
            self.game.play_all(token).map_err(|refusal| refusal.at_move(number))?;
            line.plies.push(Ply {
                mv,
                glyphs: glyphs.collect(),
                comments: comments.clone(),
                variations,
            });
            siblings = &self.children[*first];
        }
        while self.game.moves().len() > played && self.game.undo() {}
        Ok(line)
    }
}
