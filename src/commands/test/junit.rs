//! The results of `rulec test` as JUnit XML, which CI services show.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::Case;

/// Checks the report's path before any test runs, so that a mistyped command does not overwrite a game.
pub fn check_destination(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    if let Some(folder) = path.parent().filter(|folder| *folder != "") {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(5).read_to_end(&mut start)?;
    }
    ensure!(
        start.is_empty() || start == b"<?xml",
        "it exists and is not XML; remove it, or name another file"
    );
    Ok(())
}

/// `file` is the path of the tests.
pub fn document(file: &str, cases: &[Case]) -> io::Result<Vec<u8>> {
    let failures = cases.iter().filter(|case| case.result.failure.is_some()).count();
    let (file, tests, failures) = (legal(file), cases.len().to_string(), failures.to_string());
    let counts = [("name", &*file), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").with_attributes(counts).write_inner_content(|writer| {
        let suite = writer.create_element("testsuite").with_attributes(counts);
        suite
            .write_inner_content(|writer| cases.iter().try_for_each(|case| write_case(case, &file, writer)))
            .map(drop)
    })?;
    Ok([writer.into_inner(), b"\n".into()].concat())
}

fn write_case(case: &Case, file: &str, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
    let time = format!("{:.3}", case.time.as_secs_f64());
    let element = writer.create_element("testcase").with_attributes([
        ("name", &*case.name),
        ("classname", file),
        ("time", &time),
    ]);
    element.write_inner_content(|writer| {
        if let Some(failure) = case.result.failure.as_deref().map(legal) {
            let message = ("message", failure.lines().next().unwrap_or_default());
            writer
                .create_element("failure")
                .with_attribute(message)
                .write_text_content(BytesText::new(&failure))?;
        }
        if !case.result.output.is_empty() {
            writer
                .create_element("system-out")
                .write_text_content(BytesText::new(&legal(&case.result.output)))?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Replaces the characters that XML cannot hold at all, not even escaped.
fn legal(text: &str) -> String {
    text.replace(|it| matches!(it, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
