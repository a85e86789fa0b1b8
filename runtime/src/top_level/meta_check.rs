//! Checks the value of `meta`.

use super::constants::{Constant, Constants, Container};
use super::sound;
use crate::number;
use crate::wording::{closest, shortened};
use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;

const KEYS: &[&str] = &[
    "countdown",
    "view",
    "frameColor",
    "orientation",
    "devices",
    "interpolate",
    "opponents",
    "looks",
    "sounds",
];
const LONGEST_COUNTDOWN: i64 = 1800;
const MOST_OPPONENTS: usize = 12;
const MOST_LOOKS: usize = 8;
const MOST_SOUNDS: usize = 20;
const LONGEST_DESCRIPTION: usize = 80;
const MOST_FAULTS: usize = 500;
const SHOWN_CHARACTERS: usize = 40;

const OPPONENT: &str = r#"{ name: "Easy", description: "moves slowly", rating: 900 }"#;
const LOOK: &str = r#"{ id: "hat", name: "Hat", owner: "each", options: [{ id: "red", name: "Red" }] }"#;
const OPTION: &str = r#"{ id: "red", name: "Red" }"#;
const SOUND: &str = r#"write "@shelf-name", a file's name, or a ZzFX list such as "[,,925,.04,.3,.6]""#;

/// One step from a value to a part of it.
#[derive(Debug, Clone)]
pub enum Step {
    Key(Arc<str>),
    Index(usize),
}

pub struct MetaFault {
    pub path: Vec<Step>,
    /// Whether the last key is wrong, rather than its value.
    pub is_in_key: bool,
    /// Whether rulec accepts it with a warning, although vsbox's guide calls it an error.
    pub is_tolerated: bool,
    pub title: String,
    pub help: String,
}

/// A value, and the way to it from `meta`.
struct Part<'a> {
    value: &'a Constant,
    path: Vec<Step>,
}

/// The properties of a part that is an object.
struct Fields<'a> {
    entries: &'a [(Arc<str>, Constant)],
    whole: Part<'a>,
}

struct Checker<'a> {
    constants: &'a Constants,
    faults: Vec<MetaFault>,
}

pub fn check_meta(constants: &Constants, meta: &Constant) -> Vec<MetaFault> {
    let mut checker = Checker { constants, faults: vec![] };
    checker.meta(Part { value: meta, path: vec![] });
    checker.faults
}

impl<'a> Part<'a> {
    fn inner(&self, step: Step, value: &'a Constant) -> Self {
        Self { value, path: self.path.iter().cloned().chain([step]).collect() }
    }

    fn name(&self) -> String {
        self.path.iter().fold("meta".to_string(), |name, step| match step {
            Step::Key(key) => format!("{name}.{}", shortened(key, SHOWN_CHARACTERS)),
            Step::Index(index) => format!("{name}[{index}]"),
        })
    }
}

impl<'a> Fields<'a> {
    /// No more than can be shown, since an object that a function filled can be huge.
    fn all(&self) -> impl Iterator<Item = (&'a str, Part<'a>)> {
        let entries = self.entries.iter().take(MOST_FAULTS);
        entries.map(|(key, value)| (&**key, self.whole.inner(Step::Key(key.clone()), value)))
    }

    fn get(&self, name: &str) -> Option<Part<'a>> {
        let (key, value) = self.entries.iter().find(|(key, _)| &**key == name)?;
        Some(self.whole.inner(Step::Key(key.clone()), value))
    }
}

impl<'a> Checker<'a> {
    fn meta(&mut self, meta: Part<'a>) -> Option<()> {
        let fields = self.object(meta, "{ countdown: 90 }", Some(KEYS))?;
        for (key, part) in fields.all() {
            match key {
                "countdown" => {
                    let wanted = format!("an integer from 0 to {LONGEST_COUNTDOWN}");
                    self.integer(&part, 0..=LONGEST_COUNTDOWN, &wanted, "it counts frames, 30 to a second");
                }
                "view" => _ = self.view(part),
                "frameColor" => self.colour(&part),
                "orientation" => self.one_of(&part, &["portrait", "landscape"]),
                "devices" => self.one_of(&part, &["mobile", "pc", "both"]),
                "interpolate" if !matches!(part.value, Constant::Boolean(_)) => {
                    self.mismatch(&part, "a boolean", "write `true` or `false`");
                }
                "opponents" => {
                    self.list(&part, OPPONENT, MOST_OPPONENTS)
                        .for_each(|opponent| _ = self.opponent(opponent));
                }
                "looks" => {
                    let mut ids = HashSet::new();
                    self.list(&part, LOOK, MOST_LOOKS).for_each(|look| _ = self.look(look, &mut ids));
                }
                "sounds" => _ = self.sounds(part),
                _ => {}
            }
        }
        Some(())
    }

    fn view(&mut self, view: Part<'a>) -> Option<()> {
        const SIDES: &[&str] = &["width", "height"];
        const VIEW: &str = "{ width: 16000, height: 24000 }";
        let fields = self.object(view, VIEW, Some(SIDES))?;
        for side in SIDES {
            if let Some(size) = self.required(&fields, side, VIEW) {
                self.integer(&size, 1..=i64::MAX, "a positive integer", "one unit of the world is 1000");
            }
        }
        Some(())
    }

    fn colour(&mut self, colour: &Part<'a>) {
        let is_digits =
            |digits: &str| matches!(digits.len(), 3 | 6) && digits.bytes().all(|it| it.is_ascii_hexdigit());
        if !matches!(colour.value, Constant::String(text) if text.strip_prefix('#').is_some_and(is_digits)) {
            self.mismatch(colour, r##""#rrggbb" or "#rgb""##, r##"write a colour such as "#3a7d44""##);
        }
    }

    fn opponent(&mut self, opponent: Part<'a>) -> Option<()> {
        let fields = self.object(opponent, OPPONENT, None)?;
        for text in [self.required(&fields, "name", OPPONENT), fields.get("description")].iter().flatten() {
            self.string(text);
        }
        self.integer(
            &fields.get("rating")?,
            i64::MIN..=i64::MAX,
            "an integer",
            "write one such as 1100, or leave it out",
        );
        Some(())
    }

    fn look(&mut self, look: Part<'a>, ids: &mut HashSet<&'a str>) -> Option<()> {
        let fields = self.object(look, LOOK, Some(&["id", "name", "owner", "options"]))?;
        self.id_and_name(&fields, LOOK, ids);
        if let Some(owner) = self.required(&fields, "owner", LOOK) {
            self.one_of(&owner, &["each", "player1", "player2"]);
        }
        let options = self.required(&fields, "options", LOOK)?;
        if matches!(self.container(&options), Some(Container::Array(items)) if items.is_empty()) {
            self.refuse(&options, "is empty", format!("add at least the default, such as `{OPTION}`"));
        }
        let mut ids = HashSet::new();
        for option in self.list(&options, OPTION, usize::MAX) {
            if self.faults.len() > MOST_FAULTS {
                break;
            }
            self.option(option, &mut ids);
        }
        Some(())
    }

    fn option(&mut self, option: Part<'a>, ids: &mut HashSet<&'a str>) -> Option<()> {
        let fields = self.object(option, OPTION, Some(&["id", "name", "description"]))?;
        self.id_and_name(&fields, OPTION, ids);
        let description = fields.get("description")?;
        let length = self.string(&description)?.encode_utf16().count();
        if length > LONGEST_DESCRIPTION {
            self.refuse(
                &description,
                format!("has {length} characters, and may have {LONGEST_DESCRIPTION}"),
                "shorten it",
            );
        }
        Some(())
    }

    fn id_and_name(&mut self, fields: &Fields<'a>, example: &str, ids: &mut HashSet<&'a str>) {
        if let Some(id) = self.required(fields, "id", example)
            && self.string(&id).is_some_and(|text| !ids.insert(text))
        {
            self.refuse(
                &id,
                format!("repeats {}", self.describe(&id)),
                "give each item of the list its own id",
            );
        }
        if let Some(name) = self.required(fields, "name", example) {
            self.string(&name);
        }
    }

    fn sounds(&mut self, sounds: Part<'a>) -> Option<()> {
        let fields = self.object(sounds, r#"{ hit: "hit.mp3" }"#, None)?;
        self.at_most(&fields.whole, fields.entries.len(), MOST_SOUNDS);
        for (_, sound) in fields.all() {
            if let Some(Container::Object(_)) = self.container(&sound) {
                let sides = self.object(sound, "{ self, other }", Some(&["self", "other"]))?;
                [sides.get("self"), sides.get("other")].iter().flatten().for_each(|side| self.sound(side));
            } else {
                self.sound(&sound);
            }
        }
        Some(())
    }

    fn sound(&mut self, part: &Part<'a>) {
        match part.value {
            Constant::String(text) => match sound::check(text) {
                Ok(None) => {}
                Ok(Some(doubt)) => self.report(part, doubt, SOUND, true),
                Err(wrong) => self.refuse(part, wrong, SOUND),
            },
            _ => self.mismatch(part, "a string", SOUND),
        }
    }

    fn container(&self, part: &Part<'a>) -> Option<&'a Container> {
        match part.value {
            Constant::Container(index) => Some(&self.constants.containers[*index]),
            _ => None,
        }
    }

    /// Without `known`, any key will do.
    fn object(&mut self, part: Part<'a>, example: &str, known: Option<&[&str]>) -> Option<Fields<'a>> {
        let Some(Container::Object(entries)) = self.container(&part) else {
            self.mismatch(&part, "an object", format!("write one such as `{example}`"));
            return None;
        };
        let fields = Fields { entries, whole: part };
        let Some(known) = known else { return Some(fields) };
        for (key, Part { path, .. }) in fields.all().filter(|(key, _)| !known.contains(key)) {
            let help = match closest(key, known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if path.len() == 1 && matches!(key, "name" | "title" | "description") => {
                    "remove it: a game's name and description are entered in vsbox's developer tab".into()
                }
                None => format!("remove it; the keys are {}", known.join(", ")),
            };
            let title = format!(
                "`{}` cannot have the key `{}`",
                fields.whole.name(),
                shortened(key, SHOWN_CHARACTERS)
            );
            self.faults.push(MetaFault { path, is_in_key: true, is_tolerated: false, title, help });
        }
        Some(fields)
    }

    fn required(&mut self, fields: &Fields<'a>, key: &str, example: &str) -> Option<Part<'a>> {
        let found = fields.get(key);
        if found.is_none() {
            self.refuse(&fields.whole, format!("has no `{key}`"), format!("add it, as in `{example}`"));
        }
        found
    }

    fn list<'p>(
        &mut self,
        part: &'p Part<'a>,
        example: &str,
        most: usize,
    ) -> impl Iterator<Item = Part<'a>> + use<'a, 'p> {
        let items = match self.container(part) {
            Some(Container::Array(items)) => items.as_slice(),
            _ => {
                self.mismatch(part, "an array", format!("write one such as `[{example}]`"));
                &[]
            }
        };
        self.at_most(part, items.len(), most);
        // Far past its limit, the items of a list add nothing to the one fault.
        let checked = items.iter().take(most.saturating_mul(2));
        checked.enumerate().map(|(index, item)| part.inner(Step::Index(index), item))
    }

    fn at_most(&mut self, part: &Part<'a>, count: usize, most: usize) {
        if count > most {
            self.refuse(
                part,
                format!("has {count} entries, and may have {most}"),
                format!("remove {}", count - most),
            );
        }
    }

    fn string(&mut self, part: &Part<'a>) -> Option<&'a str> {
        let Constant::String(text) = part.value else {
            self.mismatch(part, "a string", "write it in quotes");
            return None;
        };
        Some(text)
    }

    fn integer(&mut self, part: &Part<'a>, range: std::ops::RangeInclusive<i64>, wanted: &str, help: &str) {
        if !matches!(part.value, Constant::Number(number) if range.contains(number)) {
            self.mismatch(part, wanted, help);
        }
    }

    fn one_of(&mut self, part: &Part<'a>, choices: &[&str]) {
        let written = if let Constant::String(text) = part.value { text } else { "" };
        if !choices.contains(&written) {
            let help = closest(written, choices.iter().copied())
                .map_or("write one of those".into(), |meant| format!("did you mean {meant:?}?"));
            let quoted: Vec<String> = choices.iter().map(|choice| format!("{choice:?}")).collect();
            self.mismatch(part, &quoted.join(" or "), help);
        }
    }

    fn mismatch(&mut self, part: &Part<'a>, wanted: &str, help: impl Into<String>) {
        self.refuse(part, format!("must be {wanted}, not {}", self.describe(part)), help);
    }

    fn refuse(&mut self, part: &Part<'a>, complaint: impl Display, help: impl Into<String>) {
        self.report(part, complaint, help, false);
    }

    fn report(
        &mut self,
        part: &Part<'a>,
        complaint: impl Display,
        help: impl Into<String>,
        is_tolerated: bool,
    ) {
        let (path, title) = (part.path.clone(), format!("`{}` {complaint}", part.name()));
        self.faults.push(MetaFault { path, is_in_key: false, is_tolerated, title, help: help.into() });
    }

    fn describe(&self, part: &Part<'a>) -> String {
        match part.value {
            Constant::Missing => "missing".into(),
            Constant::Null => "null".into(),
            Constant::Boolean(boolean) => boolean.to_string(),
            Constant::Number(word) => {
                let mut text = String::new();
                number::print(*word, &mut text);
                text
            }
            Constant::String(text) => format!("\"{}\"", shortened(text, SHOWN_CHARACTERS)),
            Constant::Container(index) => match self.constants.containers[*index] {
                Container::Array(_) => "an array".into(),
                Container::Object(_) => "an object".into(),
            },
        }
    }
}
