//! What the solving of one layer builds on.

use std::sync::Arc;

use super::SolveError;
use super::plane::{Plane, Role};
use super::space::Spaces;
use crate::rules::Rules;
use crate::tables::{Layer, Tables};

/// Gives where the winner wins in a layer, with this role to move; `None` if it has no position.
pub type Finished<'a> = dyn Fn(Layer, Role) -> Result<Option<Arc<Plane>>, SolveError> + 'a;

/// Reads one of the [`planes`](super::solution::Solution::planes) of a finished layer.
type Load<'a> = dyn Fn(Layer, usize) -> Result<Option<Plane>, SolveError> + Sync + 'a;

pub struct Step<'a, C> {
    pub cpu: C,
    pub rules: Rules,
    pub spaces: &'a Spaces,
    pub load: &'a Load<'a>,
    /// The finished layers, for looking forward.
    pub tables: Tables,
}

impl<C> Step<'_, C> {
    pub fn finished(&self, layer: Layer, mover: Role) -> Result<Option<Arc<Plane>>, SolveError> {
        Ok((self.load)(layer, mover as usize)?.map(Arc::new))
    }
}
