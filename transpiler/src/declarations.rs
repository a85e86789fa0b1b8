//! Writes the API table as TypeScript declarations, from which an editor completes `g.`.

use crate::api::{ApiMethod, ApiProperty, ArrayMethod, Builtin, Callers, Standing};

/// The text of `game.d.ts`.
pub fn type_declarations() -> String {
    let builtins = Builtin::ALL.iter().flat_map(|&builtin| {
        builtin_forms(builtin).iter().map(move |(parameters, result, meaning)| {
            let standing = builtin.standing(parameters.split(',').count());
            entry(
                "",
                meaning,
                standing,
                &format!("declare function {}({parameters}): {result}", builtin.name()),
            )
        })
    });
    let array_methods = ArrayMethod::ALL.iter().map(|&method| {
        let (signature, meaning) = array_method(method);
        entry("  ", meaning, method.standing(), &format!("{}{signature}", method.name()))
    });
    format!(
        "{}\ninterface Array<T> {{\n  length: number;\n  [index: number]: T;\n{}}}\n\n{}\n\
         /** The first parameter of `setup`, `tick`, `bot` and `visualState`. */\ninterface G {{\n{}}}\n\n\
         /** The first parameter of `controls`. */\ninterface M {{\n{}}}\n",
        include_str!("declarations.d.ts"),
        array_methods.collect::<String>(),
        builtins.collect::<String>(),
        members(ApiProperty::standing_on_g, ApiMethod::standing_on_g),
        members(ApiProperty::standing_on_m, ApiMethod::standing_on_m),
    )
}

fn entry(indent: &str, meaning: &str, standing: Standing, declaration: &str) -> String {
    let caveat = match standing {
        Standing::Confirmed => "",
        Standing::Assumed => " vsbox has this name; rulec assumes that it works as in JavaScript.",
        Standing::Named => " vsbox has this name; the rest is rulec's guess.",
        Standing::Ours => " rulec's own: vsbox may not have it.",
    };
    format!("{indent}/** {meaning}{caveat} */\n{indent}{declaration};\n")
}

fn members(
    of_property: fn(ApiProperty) -> Option<Standing>,
    of_method: fn(ApiMethod) -> Option<Standing>,
) -> String {
    let properties = ApiProperty::ALL.iter().filter_map(|&member| {
        let (ty, meaning) = property(member);
        let access = if member == ApiProperty::State { "" } else { "readonly " };
        Some(entry("  ", meaning, of_property(member)?, &format!("{access}{}: {ty}", member.name())))
    });
    let methods = ApiMethod::ALL.iter().filter_map(|&member| {
        let (result, meaning) = method(member);
        let limit = match member.callers() {
            Callers::Rules => " Only in `setup` and `tick`.",
            Callers::Bot => " Only in `bot`.",
            Callers::G | Callers::Controls | Callers::All => "",
        };
        let typed = |name: &&str| format!("{name}{}", parameter(member, name));
        let parameters: Vec<_> = member.parameters().iter().map(typed).collect();
        let declaration = format!("{}({}): {result}", member.name(), parameters.join(", "));
        Some(entry("  ", &format!("{meaning}{limit}"), of_method(member)?, &declaration))
    });
    properties.chain(methods).collect()
}

/// The TypeScript that follows a parameter's name, which gives its type.
fn parameter(method: ApiMethod, name: &str) -> &'static str {
    match (method, name) {
        (ApiMethod::Random, _) => "?: number",
        (ApiMethod::Destroy, _) => ": Entity | string",
        (_, "entity" | "a" | "b") => ": Entity",
        (_, "except") => "?: Entity",
        (_, "name" | "id" | "kind") => ": string",
        (_, "fields") => "?: { [field: string]: any }",
        (_, "data") => "?: any",
        (_, "spec") => ": BodySpec",
        (_, "seat") => ": Seat",
        (_, "to") => r#": Seat | "all""#,
        (_, "positions") => ": number[]",
        (_, "locked") => "?: boolean",
        _ => ": number",
    }
}

/// The parameters, the result type and the description of each form of a built-in function.
fn builtin_forms(builtin: Builtin) -> &'static [(&'static str, &'static str, &'static str)] {
    const TWO: &str = "a: number, b: number";
    const MANY: &str = "...values: number[]";
    match builtin {
        Builtin::Div => &[(TWO, "number", "The quotient, rounded toward zero.")],
        Builtin::Abs => &[("a: number", "number", "The absolute value.")],
        Builtin::Min => &[(TWO, "number", "The smaller."), (MANY, "number", "The smallest.")],
        Builtin::Max => &[(TWO, "number", "The larger."), (MANY, "number", "The largest.")],
        Builtin::Sqrt => &[("a: number", "number", "The root, rounded down.")],
        Builtin::Normalize => &[
            ("x: number, z: number", "Vector", "The same direction, 1000 long."),
            ("x: number, z: number, length: number", "Vector", "The same direction, `length` long."),
        ],
        Builtin::Range => &[
            ("from: number, to: number", "number[]", "The numbers up to, and without, `to`."),
            ("to: number", "number[]", "The numbers from 0 up to, and without, `to`."),
            ("from: number, to: number, step: number", "number[]", "The numbers toward `to`, in steps."),
        ],
        // `console.log` is not a global function, so declarations.d.ts declares it.
        Builtin::Log => &[],
        Builtin::Has => &[("container: object, key: any", "boolean", "Whether it has this key.")],
        Builtin::Keys => &[("container: object", "string[]", "Its keys, as a new array.")],
    }
}

fn array_method(method: ArrayMethod) -> (&'static str, &'static str) {
    match method {
        ArrayMethod::Push => ("(...items: T[]): number", "Adds items at the end."),
        ArrayMethod::Slice => ("(from?: number, to?: number): T[]", "A copy of a part."),
        ArrayMethod::Pop => ("(): T", "Takes the last item out."),
        ArrayMethod::Shift => ("(): T", "Takes the first item out."),
        ArrayMethod::Unshift => ("(...items: T[]): number", "Adds items at the start."),
        ArrayMethod::IndexOf => ("(value: T, from?: number): number", "Where the value first is, or -1."),
        ArrayMethod::Includes => ("(value: T, from?: number): boolean", "Whether the value is there."),
        ArrayMethod::Concat => ("(...parts: (T | T[])[]): T[]", "A copy with more at its end."),
        ArrayMethod::Reverse => ("(): T[]", "Turns the array around."),
    }
}

fn property(property: ApiProperty) -> (&'static str, &'static str) {
    match property {
        ApiProperty::State => ("any", "The match's state, at first `{}`."),
        ApiProperty::Round => ("number", "The round, from 1."),
        ApiProperty::Tick => ("number", "The played frames that have finished in this match."),
        ApiProperty::RoundTick => ("number", "The played frames that have finished in this round."),
        ApiProperty::Cpu => {
            ("{ [seat in Seat]: number | null }", "For each seat, its index in `meta.opponents`.")
        }
        ApiProperty::Entities => ("Entity[]", "The live entities, oldest first."),
        ApiProperty::Memo => ("any", "This seat's own object, kept for the match."),
        ApiProperty::Owner => ("Seat", "This seat."),
    }
}

/// A method's result type and its description.
fn method(method: ApiMethod) -> (&'static str, &'static str) {
    use ApiMethod::*;
    const CARDS: &str = "(number | null)[] | null";
    match method {
        Spawn => ("Entity", "A new entity, with a shallow copy of the fields."),
        Destroy => ("void", "Removes an entity."),
        Entity => ("Entity | null", "The first live entity with this id."),
        EntitiesOfKind => ("Entity[]", "The live entities of this kind."),
        EndRound => ("void", "Starts the next round, after a break."),
        WinMatch => ("void", "Ends the match with a win."),
        DrawMatch => ("void", "Ends the match in a draw."),
        Effect => ("void", "Reports an event to whoever watches."),
        Random => ("number", "An open draw from 0 to `n` - 1."),
        Deal => ("void", "Asks for `count` secret draws below `n`, which arrive in the next frame."),
        Dealt => ("number[] | null", "The latest deal, once it has arrived."),
        Deck => ("void", "Makes a hidden, shuffled pile of the cards 0 to `size` - 1."),
        Show => ("void", "Shows positions of a pile, in the next frame."),
        Shown => (CARDS, "For each position of a pile, its card if that is shown to all."),
        Peek | View => (CARDS, "For each position of a pile, its card if this seat may see it."),
        Rotate => ("Vector", "Turns a vector by thousandths of a degree, from +x toward +z."),
        Sin => ("number", "1000 times the sine of thousandths of a degree."),
        Cos => ("number", "1000 times the cosine of thousandths of a degree."),
        Atan2 => ("number", "The angle of (x, z), in thousandths of a degree."),
        DynamicBody => ("Entity", "Spawns a body that physics moves."),
        FixedBody => ("Entity", "Spawns a body that stays where it is."),
        KinematicBody => ("Entity", "Spawns a body that the game moves."),
        ApplyForce => ("void", "Pushes a body during the coming step."),
        ApplyImpulse => ("void", "Strikes a body at its centre."),
        ApplyImpulseAt => ("void", "Strikes a body at a point of the world."),
        SetVelocity => ("void", "Sets a body's velocity, in millimetres a second."),
        SetAngularVelocity => ("void", "Sets a body's spin, in thousandths of a degree a second."),
        Teleport => ("void", "Moves a body at once."),
        SetFacing => ("void", "Turns a body at once."),
        LockRotations => ("void", "Keeps collisions from turning a body."),
        SetNextPosition => ("void", "Says where a kinematic body will be after the step."),
        SetNextFacing => ("void", "Says how a kinematic body will face after the step."),
        SetGravity => ("void", "Sets gravity for this round."),
        RayHit => ("Hit | null", "The nearest body along a ray."),
        Contacts => {
            ("{ a: Entity; b: Entity }[]", "The pairs of bodies that began to touch in the last step.")
        }
        Touching => ("boolean", "Whether two bodies touched in the last step."),
    }
}
