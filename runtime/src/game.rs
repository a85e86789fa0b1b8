//! A compiled game, with its parameters, prepared for its matches when it is first used.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::compiled::Compiled;
use crate::error::Error;
use crate::findings::Findings;
use crate::heap::{Heap, Shape};
use crate::input::{Input, InputShapes};
use crate::meta::{Meta, Orientation};
use crate::names::{self, ID, KIND, OWNER, PICK, PLAYER1, PLAYER2};
use crate::prepared::Prepared;
use crate::schema::Schema;
use crate::top_level::start_up::{Computed, no_such_parameter};
use crate::value::Str;

/// This many default entity ids (`e1`, `e2`, ...) are interned in advance, so that a spawn need not make a string.
const PREPARED_IDS: usize = 4096;

/// A compiled game.js. Generated code declares one as `pub static GAME`.
pub struct Game {
    pub(crate) compiled: Compiled,
    findings: &'static Findings,
    prepared: OnceLock<Prepared>,
    /// The game prepared from its static image alone. The part of the top level that depends on parameters runs on
    /// it.
    bare: OnceLock<&'static Prepared>,
}

impl Game {
    #[doc(hidden)]
    pub const fn of(findings: &'static Findings, compiled: Compiled) -> Game {
        Game { compiled, findings, prepared: OnceLock::new(), bare: OnceLock::new() }
    }

    #[doc(hidden)]
    pub fn findings(&self) -> &'static Findings {
        self.findings
    }

    #[doc(hidden)]
    pub fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// What the game says about itself.
    pub fn meta(&self) -> &Meta {
        &self.prepared().meta
    }

    /// The name of the file that was compiled.
    pub fn file_name(&self) -> &'static str {
        self.compiled.file_name
    }

    /// The text that was compiled, without a BOM and with `\n` for every line end.
    pub fn source(&self) -> &'static str {
        self.compiled.source
    }

    /// A hash of [`Game::source`]: the same on every machine, and in every release of rulec.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.source().as_bytes())
    }

    /// Whether the game has a `visualState` function.
    pub fn has_visual_state(&self) -> bool {
        self.compiled.rules.visual_state.is_some()
    }

    #[doc(hidden)]
    pub fn has_controls(&self) -> bool {
        self.compiled.rules.controls.is_some()
    }

    /// What someone who does nothing sends: [`Input::IDLE`], with `w` and `h` exchanged in a landscape game.
    pub fn idle_input(&self) -> &'static Input {
        if self.meta().orientation == Orientation::Landscape { Input::IDLE_LANDSCAPE } else { Input::IDLE }
    }

    /// The top-level constants that [`Game::with_parameters`] can set: those named when the game was compiled.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.compiled.start_up.into_iter().flat_map(|it| it.parameters).map(|parameter| parameter.name)
    }

    /// The game as if each named constant had been written with this value, and the others as they are in
    /// game.js. A value is read as the kind that its constant has there: `"-3"`, `"true"` or any text.
    ///
    /// The result is never freed, so make it once and play all of its matches with it.
    ///
    /// # Errors
    ///
    /// [`Error::Parameters`] for a name that is no parameter, a value of the wrong kind, or values with which
    /// the top level fails or leaves a bad `meta`.
    pub fn with_parameters(&'static self, values: &[(&str, &str)]) -> Result<&'static Game, Error> {
        if self.compiled.start_up.is_none() {
            return values.first().map_or(Ok(self), |(name, text)| Err(no_such_parameter(name, text, &[])));
        }
        let prepared = self.prepare(values)?.into();
        Ok(Box::leak(Box::new(Game { prepared, bare: self.bare.clone(), ..*self })))
    }

    pub(crate) fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| self.prepare(&[]).expect("the transpiler has run this top level"))
    }

    fn prepare(&self, values: &[(&str, &str)]) -> Result<Prepared, Error> {
        let compiled = &self.compiled;
        let Some(start_up) = &compiled.start_up else { return Ok(Prepared::new(compiled, None, None)) };
        let bare = self.bare.get_or_init(|| Box::leak(Box::new(Prepared::new(compiled, None, None))));
        let computed = start_up.run(compiled, bare, values)?;
        let schema = computed.literals.is_empty().then(|| Arc::clone(&bare.schema));
        Ok(Prepared::new(compiled, Some(computed), schema))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("file_name", &self.file_name()).finish_non_exhaustive()
    }
}

impl Prepared {
    /// Prepares a game. `computed` is what start-up left, if the game has parameters. The caller may pass an
    /// existing `schema` that has the same strings, which saves building another.
    fn new(compiled: &Compiled, computed: Option<Computed>, schema: Option<Arc<Schema>>) -> Prepared {
        let (image, made, meta, first_overflow) = match computed {
            Some(it) => (Cow::Owned(it.image), it.literals, it.meta, it.first_overflow),
            None => (Cow::Borrowed(compiled.image), Vec::new(), compiled.meta, compiled.first_overflow),
        };
        let id_texts: Vec<_> = (1..=PREPARED_IDS).map(|number| format!("e{number}")).collect();
        let mut literals = compiled.literals.to_vec();
        let entity_ids = add_entity_ids(&id_texts, &mut literals);
        literals.extend(made.iter().map(String::as_str));
        let schema = schema.unwrap_or_else(|| Arc::new(Schema::new(&literals, compiled.classes)));
        let classes = &compiled.host_classes;
        Prepared {
            meta: Meta::read(meta, &Heap::new(Arc::clone(&schema), &image)),
            image,
            interpreter: compiled.interpreter,
            first_overflow,
            entity_ids,
            entity: Shape::new(classes.entity, [ID, OWNER, KIND], &schema),
            state: Shape::new(classes.state, [], &schema),
            memo: Shape::new(classes.memo, [], &schema),
            cpu: Shape::new(classes.cpu, [PLAYER1, PLAYER2], &schema),
            inputs: Shape::new(classes.inputs, [PLAYER1, PLAYER2], &schema),
            no_input: Shape::new(classes.no_input, [], &schema),
            pick: Shape::new(classes.pick, [PICK], &schema),
            person: InputShapes::new(classes, &schema),
            #[cfg(feature = "physics")]
            physics: crate::physics::Shapes::new(classes, &schema),
            schema,
        }
    }
}

/// Returns the string for each default entity id in `texts`. An id that is not already among the game's `literals`
/// is appended to them.
fn add_entity_ids<'text>(texts: &'text [String], literals: &mut Vec<&'text str>) -> Box<[Str]> {
    let mut places = vec![None; texts.len()];
    for (place, literal) in literals.iter().enumerate() {
        let index = literal.strip_prefix('e').and_then(|digits| digits.parse::<usize>().ok()?.checked_sub(1));
        if let Some(index) = index.filter(|&index| texts.get(index).is_some_and(|text| text == literal)) {
            places[index] = Some(place);
        }
    }
    let string_of = |(text, place): (&'text String, Option<usize>)| {
        let place = place.unwrap_or_else(|| {
            literals.push(text);
            literals.len() - 1
        });
        Str(names::FIRST_ID + (names::TEXTS.len() + place) as u32)
    };
    texts.iter().zip(places).map(string_of).collect()
}
