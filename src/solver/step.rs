//! What the solving of one layer builds on.

use super::SolveError;
use super::plane::{Plane, Role};
use super::space::Spaces;
use crate::rules::Rules;
use crate::tables::{Layer, Tables};

/// Reads where the winner wins in a finished layer, with this role to move. It gives `None` for a
/// layer that has no position.
type Finished<'a> = dyn Fn(Layer, Role) -> Result<Option<Plane>, SolveError> + Sync + 'a;

pub struct Step<'a, C> {
    pub cpu: C,
    pub rules: Rules,
    pub spaces: &'a Spaces,
    pub finished: &'a Finished<'a>,
    /// The finished layers, for looking forward.
    pub tables: Tables,
}
