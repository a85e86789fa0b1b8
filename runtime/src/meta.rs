//! A game's `meta` as typed values, with the defaults filled in.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::heap::Heap;
use crate::number;
use crate::settings::Seat;
use crate::value::{Operand, Value};

/// What a game says about itself. Keys that it leaves out have their defaults.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Meta {
    /// The still frames before each round.
    pub countdown: u32,
    /// The size of the picture.
    pub view: Option<ViewSize>,
    /// `"#rrggbb"` or `"#rgb"`.
    pub frame_color: Option<String>,
    /// How the screen is held.
    pub orientation: Orientation,
    /// What the game can be played on.
    pub devices: Devices,
    /// Whether pictures are blended between frames.
    pub interpolate: Option<bool>,
    /// The CPUs to play against. Without a list, any index is allowed.
    pub opponents: Option<Vec<Opponent>>,
    /// The choices of appearance.
    pub looks: Vec<Look>,
    /// The sounds, by name.
    pub sounds: BTreeMap<String, Sound>,
}

/// The size of a game's picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ViewSize {
    /// Above 0.
    pub width: i64,
    /// Above 0.
    pub height: i64,
}

/// How the screen is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Orientation {
    /// Upright; the default.
    Portrait,
    /// On its side.
    Landscape,
}

/// What a game can be played on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Devices {
    /// Touch screens; the default.
    Mobile,
    /// A keyboard and a mouse.
    Pc,
    /// Either.
    Both,
}

/// A CPU to play against.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Opponent {
    /// What players see.
    pub name: String,
    /// More about it.
    pub description: Option<String>,
    /// As declared, or else 1100, 1300, 1500, ... by its place in the list.
    pub rating: i64,
}

/// A choice of appearance, which reaches the picture and never the rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Look {
    /// Unique among the looks.
    pub id: String,
    /// What players see.
    pub name: String,
    /// The one seat that chooses, or `None` if each chooses its own.
    pub owner: Option<Seat>,
    /// One or more.
    pub options: Vec<LookOption>,
}

/// One answer to a [`Look`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LookOption {
    /// Unique among the look's options.
    pub id: String,
    /// What players see.
    pub name: String,
    /// More about it.
    pub description: Option<String>,
}

/// What each side hears: `"@shelf-name"`, a file name, or a ZzFX list. A plain sound fills both fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sound {
    /// `self` in `meta`.
    #[serde(rename = "self")]
    pub own: Option<String>,
    /// `other` in `meta`.
    pub other: Option<String>,
}

impl Meta {
    /// Reads a game's `meta`, which must be missing or have passed `check_meta`.
    pub(crate) fn read(meta: Value, heap: &Heap) -> Meta {
        let meta = Node { value: meta, heap };
        let view = meta.get("view");
        let size = view.get("width").number().zip(view.get("height").number());
        let interpolate = meta.get("interpolate").value;
        let opponents = meta.get("opponents");
        Meta {
            countdown: meta.get("countdown").number().unwrap_or(0) as u32,
            view: size.map(|(width, height)| ViewSize { width, height }),
            frame_color: meta.get("frameColor").text(),
            orientation: match meta.get("orientation").text().as_deref() {
                Some("landscape") => Orientation::Landscape,
                _ => Orientation::Portrait,
            },
            devices: match meta.get("devices").text().as_deref() {
                Some("pc") => Devices::Pc,
                Some("both") => Devices::Both,
                _ => Devices::Mobile,
            },
            interpolate: (!interpolate.is_missing()).then(|| interpolate.is_truthy()),
            opponents: opponents
                .value
                .is_array()
                .then(|| (0..).zip(opponents.items()).map(opponent).collect()),
            looks: meta.get("looks").items().map(look).collect(),
            sounds: meta.get("sounds").entries().map(|(name, node)| (name, sound(node))).collect(),
        }
    }
}

fn opponent((place, node): (i64, Node<'_>)) -> Opponent {
    Opponent {
        name: node.get("name").text().unwrap_or_default(),
        description: node.get("description").text(),
        rating: node.get("rating").number().unwrap_or(default_rating(place as usize)),
    }
}

/// The rating of an opponent that declares none, by its place in the list.
pub fn default_rating(place: usize) -> i64 {
    1100 + 200 * place as i64
}

fn look(node: Node<'_>) -> Look {
    let option = |node: Node<'_>| LookOption {
        id: node.get("id").text().unwrap_or_default(),
        name: node.get("name").text().unwrap_or_default(),
        description: node.get("description").text(),
    };
    Look {
        id: node.get("id").text().unwrap_or_default(),
        name: node.get("name").text().unwrap_or_default(),
        owner: Seat::named(node.get("owner").value),
        options: node.get("options").items().map(option).collect(),
    }
}

fn sound(node: Node<'_>) -> Sound {
    let heard_by = |side| node.text().or_else(|| node.get(side).text());
    Sound { own: heard_by("self"), other: heard_by("other") }
}

/// A part of `meta`. Asking it for the wrong kind gives nothing.
#[derive(Clone, Copy)]
struct Node<'heap> {
    value: Value,
    heap: &'heap Heap,
}

impl<'heap> Node<'heap> {
    fn get(self, key: &str) -> Node<'heap> {
        let found = self.entries().find(|(name, _)| name == key);
        found.map_or(Node { value: Value::MISSING, ..self }, |(_, node)| node)
    }

    fn entries(self) -> impl Iterator<Item = (String, Node<'heap>)> {
        let entries = self.value.is_object().then(|| self.value.as_object().entries(self.heap));
        entries.into_iter().flatten().filter(|(_, value)| !value.is_missing()).map(move |(key, value)| {
            let mut name = String::new();
            self.heap.print(key.value(), &mut name);
            (name, Node { value, ..self })
        })
    }

    fn items(self) -> impl Iterator<Item = Node<'heap>> {
        let values = self.value.is_array().then(|| self.value.as_array().values(self.heap));
        values.into_iter().flatten().map(move |value| Node { value, ..self })
    }

    fn text(self) -> Option<String> {
        self.value.is_string().then(|| self.heap.text(self.value.as_string()).to_owned())
    }

    fn number(self) -> Option<i64> {
        self.value.is_number().then(|| number::decode(self.value.as_number()) as i64)
    }
}
