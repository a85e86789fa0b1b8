//! Lays the top-level values out as the *image*: the words with which every heap of the game begins. This file
//! chooses each object's class, and `crate::image` writes the words. See "Top-level constants" in
//! docs/architecture.md.

use std::sync::Arc;

use rulec_runtime::private::{self as runtime, Constants, Container, Heap, Layout, Schema, Value};

use crate::image::{self, Storage};
use crate::layout::Classes;
use crate::typed::TypedGame;

pub(super) struct Image {
    pub words: Vec<i64>,
    /// The value of each global. It is missing for a container that the game never reaches.
    pub globals: Vec<Value>,
}

pub(super) fn build(game: &TypedGame, classes: &Classes, constants: &Constants) -> Image {
    let layouts: Vec<_> =
        classes.all.iter().map(|class| runtime::Class { layout: class.layout, keys: &class.keys }).collect();
    let mut heap = Heap::new(Arc::new(Schema::new(&game.texts.literals(), &layouts)), &[]);
    let storage = |index: usize| match game.container_sites[index].map(|site| classes.of_site(site)) {
        None => Storage::LeftOut,
        Some(_) if matches!(constants.containers[index], Container::Array(_)) => Storage::Plain,
        Some(class) if classes[class].layout == Layout::Table => Storage::Plain,
        Some(class) => Storage::Record(runtime::ClassId(class.0 as u32)),
    };
    let globals = image::fill(&mut heap, constants, storage, |text, _| game.texts.find(text));
    Image { words: heap.words().to_vec(), globals }
}
