//! Values as JSON, at and around each limit.

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;

use crate::handmade::*;

const TRUNCATED: &str = r#""$truncated""#;

fn printed(setup: Setup) -> String {
    after(Layout::Ordered, setup).state().to_string()
}

#[test]
fn missing_is_left_out_of_objects_and_null_elsewhere() {
    let text = printed(state!(|cx| {
        let items = array([Value::MISSING, number::encode(1e21).value()], cx)?;
        object(&[(X, Value::MISSING), (A, items), (Y, Value::MISSING), (B, Value::TRUE)], cx)?
    }));
    assert_eq!(text, r#"{"a":[null,1e+21],"b":true}"#);
}

#[test]
fn only_an_ancestor_is_a_cycle_and_an_entity_is_whole_only_in_the_list() {
    let play = after(
        Layout::Ordered,
        state!(|cx| {
            let (entity, shared) = (g::spawn(Value::MISSING, 1, cx)?, array([], cx)?);
            set(entity, A, entity, 1, cx)?;
            let state = array([shared, shared, entity.value()], cx)?;
            state.as_array().push(state, 1, cx)?;
            state
        }),
    );
    assert_eq!(play.state().as_str(), r#"[[],[],{"$entity":"e1"},"$cycle"]"#);
    let entities = serde_json::to_string(&play.entities().collect::<Vec<_>>()).unwrap();
    assert_eq!(entities, r#"[{"id":"e1","owner":null,"kind":"entity","a":{"$entity":"e1"}}]"#);
}

#[test]
fn a_value_is_truncated_just_past_500_deep() {
    let deepest = after(Layout::Record, state!(|cx| nested(500, cx)?)).state();
    assert_eq!(serde_json::to_string(&deepest).unwrap(), "[".repeat(500) + "null" + &"]".repeat(500));
    assert_eq!(printed(state!(|cx| nested(501, cx)?)), TRUNCATED);
}

#[test]
fn a_value_is_truncated_just_past_a_million_containers() {
    fn repeated(count: usize, cx: &mut Context) -> Result<Value> {
        let empty = array([], cx)?;
        Arr::from_values(std::iter::repeat_n(empty, count), 1, cx).map(Operand::value)
    }
    assert_eq!(printed(state!(|cx| repeated(999_999, cx)?)).len(), 3 * 999_999 + 1);
    assert_eq!(printed(state!(|cx| repeated(1_000_000, cx)?)), TRUNCATED);
    assert_eq!(printed(state!(|cx| doubled(200, cx)?)), TRUNCATED);
}

#[test]
fn long_runs_of_numbers_keep_every_item() {
    fn counted(cx: &mut Context) -> Result<Value> {
        let item = |index: u32| if index == 300 { Value::NULL } else { i64::from(index).value() };
        Arr::from_values((0..600).map(item), 1, cx).map(Operand::value)
    }
    let items: Vec<_> = (0..600).map(|index| (index != 300).then_some(index)).collect();
    assert_eq!(printed(state!(|cx| counted(cx)?)), serde_json::to_string(&items).unwrap());
}

#[test]
fn any_text_reads_back_and_holds_no_control_character() {
    const TEXT: &str = "\"\\\n\r\t\0\x1b[2J\x7f\u{9b}勝🎲";
    let json = after(Layout::Record, state!(|cx| cx.intern(TEXT, 1)?.value())).state();
    assert_eq!(json.parse::<String>().unwrap(), TEXT);
    assert!(!json.as_str().contains(char::is_control));
}
