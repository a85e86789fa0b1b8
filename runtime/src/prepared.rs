//! What is worked out from a game once, for all of its matches.

use std::borrow::Cow;
use std::sync::Arc;

use crate::fault::Line;
use crate::heap::Shape;
use crate::input::InputShapes;
use crate::interpreted::Interpreter;
use crate::meta::Meta;
use crate::schema::Schema;
use crate::value::Str;

#[derive(Debug)]
pub(crate) struct Prepared {
    pub schema: Arc<Schema>,
    pub image: Cow<'static, [i64]>,
    pub interpreter: Option<&'static dyn Interpreter>,
    pub meta: Meta,
    pub first_overflow: Option<Line>,
    /// The default ids of entities: `e1`, `e2` and so on.
    pub entity_ids: Box<[Str]>,
    pub entity: Shape<3>,
    pub state: Shape<0>,
    pub memo: Shape<0>,
    pub cpu: Shape<2>,
    pub inputs: Shape<2>,
    pub no_input: Shape<0>,
    pub pick: Shape<1>,
    pub person: InputShapes,
    #[cfg(feature = "physics")]
    pub physics: crate::physics::Shapes,
}
