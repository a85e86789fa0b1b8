//! The strings that the runtime itself uses. They have the same ids in every game.

use crate::value::Str;

/// The id of the first string. Strings share a tag with `true`, `false`, `null` and missing, which take the ids 0 to
/// 3.
pub const FIRST_ID: u32 = 4;

macro_rules! names {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* }
        $(pub const $name: Str = Str(FIRST_ID + Position::$name as u32);)*
        /// The texts, in the order of their ids.
        pub const TEXTS: &[&str] = &[$($text,)*];
    };
}

names! {
    EMPTY = "",
    TRUE = "true", FALSE = "false", NULL = "null", UNDEFINED = "undefined",
    PROTO = "__proto__", CONSTRUCTOR = "constructor", PROTOTYPE = "prototype",
    LENGTH = "length", PLAYER1 = "player1", PLAYER2 = "player2", ALL = "all",
    OWNER = "owner", KIND = "kind", ENTITY = "entity", ID = "id",
    X = "x", Y = "y", Z = "z", VX = "vx", VY = "vy", VZ = "vz", FACING = "facing",
    QX = "qx", QY = "qy", QZ = "qz", QW = "qw", WX = "wx", WY = "wy", WZ = "wz",
    W = "w", H = "h", DP = "dp", TOUCHES = "touches", KEYS = "keys", PICK = "pick",
    SX = "sx", SY = "sy", RAY = "ray", PRESSED = "pressed", RELEASED = "released", CODE = "code",
    OX = "ox", OY = "oy", OZ = "oz", DX = "dx", DY = "dy", DZ = "dz",
    POINT = "point", NORMAL = "normal", DISTANCE = "distance", A = "a", B = "b",
    SHAPE = "shape", BALL = "ball", BOX = "box", CYLINDER = "cylinder", CAPSULE = "capsule",
    RADIUS = "radius", WIDTH = "width", HEIGHT = "height", DEPTH = "depth", MASS = "mass",
    FRICTION = "friction", RESTITUTION = "restitution", DAMPING = "damping",
    ANGULAR_DAMPING = "angularDamping", GRAVITY_SCALE = "gravityScale", SENSOR = "sensor", CCD = "ccd",
}

/// The strings that `true`, `false`, `null` and missing become when used as keys, indexed by the ids of those
/// values.
pub(crate) const OF_SIMPLE_VALUES: [Str; 4] = [TRUE, FALSE, NULL, UNDEFINED];

/// The keys that are an error in `o[k]`.
pub const FORBIDDEN: [Str; 3] = [PROTO, CONSTRUCTOR, PROTOTYPE];

/// The fields that physics keeps up to date on a body's entity, in the order in which they are added to it.
pub const BODY_FIELDS: [Str; 14] = [X, Y, Z, VX, VY, VZ, FACING, QX, QY, QZ, QW, WX, WY, WZ];

impl Str {
    #[inline(always)]
    pub const fn is_truthy(self) -> bool {
        self.0 != EMPTY.0
    }
}
