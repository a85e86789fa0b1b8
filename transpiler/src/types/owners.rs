//! Which of `g` and `m` have a member.

use super::Kinds;
use crate::api::{ApiMethod, ApiProperty};

impl ApiProperty {
    pub fn owners(self) -> Kinds {
        owners(self.on_g(), self.on_m())
    }
}

impl ApiMethod {
    pub fn owners(self) -> Kinds {
        owners(self.on_g(), self.on_m())
    }
}

fn owners(on_g: bool, on_m: bool) -> Kinds {
    let mut kinds = Kinds::empty();
    kinds.set(Kinds::G, on_g);
    kinds.set(Kinds::M, on_m);
    kinds
}
