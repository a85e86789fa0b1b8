//! One machine's part of a run.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const SLURM_INDEX: &str = "SLURM_ARRAY_TASK_ID";
const KUBERNETES_INDEX: &str = "JOB_COMPLETION_INDEX";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    pub fn parse(text: &str) -> Result<Shard, String> {
        Shard::parse_in(text, |name| std::env::var(name).ok())
    }

    fn parse_in(text: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Shard, String> {
        let number = |name: &str| variable(name)?.parse::<u32>().ok();
        let scheduled = || {
            let none = || format!("neither {SLURM_INDEX} nor {KUBERNETES_INDEX} holds an index");
            number(SLURM_INDEX).or_else(|| number(KUBERNETES_INDEX)).ok_or_else(none)
        };
        let typed = |text: &str| text.parse::<u32>().map_err(|_| "expected K/N such as 0/8, auto/N or auto");
        let (index, count) = match text.split_once('/').unwrap_or((text, "")) {
            ("auto", "") => {
                let (index, last) = (scheduled()?, number("SLURM_ARRAY_TASK_MAX"));
                let count = number("SLURM_ARRAY_TASK_COUNT").filter(|count| count.checked_sub(1) == last);
                (
                    index,
                    count.ok_or(
                        "only a whole Slurm array from 0 tells how many shards there are; use auto/N",
                    )?,
                )
            }
            ("auto", count) => (scheduled()?, typed(count)?),
            (index, count) => (typed(index)?, typed(count)?),
        };
        if index >= count {
            return Err(format!("there is no shard {index} of {count}: they are counted from 0"));
        }
        Ok(Shard { index, count })
    }

    /// Its part of the numbers below `total`. The parts follow one another in the order of their indexes.
    pub fn part_of(self, total: u64) -> Range<u64> {
        let start = |index: u128| (u128::from(total) * index / u128::from(self.count)) as u64;
        start(self.index.into())..start(u128::from(self.index) + 1)
    }

    pub fn file(self, pattern: &Path) -> PathBuf {
        pattern
            .to_str()
            .map_or(pattern.into(), |text| text.replace("{shard}", &self.index.to_string()).into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, variables: &[(&str, u32)]) -> Option<String> {
        let variable = |wanted: &str| {
            variables.iter().find(|(name, _)| *name == wanted).map(|found| found.1.to_string())
        };
        Shard::parse_in(text, variable).ok().map(|shard| shard.to_string())
    }

    #[test]
    fn a_scheduler_gives_the_index() {
        let array = |last| [(SLURM_INDEX, 2), ("SLURM_ARRAY_TASK_COUNT", 4), ("SLURM_ARRAY_TASK_MAX", last)];
        assert_eq!(parse("auto", &array(3)).unwrap(), "2/4");
        assert_eq!(parse("auto", &array(4)), None, "--array=1-4 has no shard 0");
        assert_eq!(parse("auto/9", &array(4)).unwrap(), "2/9");
        assert_eq!(parse("auto/8", &[(KUBERNETES_INDEX, 7)]).unwrap(), "7/8");
        assert_eq!(parse("auto", &[(KUBERNETES_INDEX, 7)]), None);
        assert_eq!(parse("auto/8", &[]), None);
    }
}
