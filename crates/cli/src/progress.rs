//! A progress bar for long work.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::Output;

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len}, {eta} left";

/// Returns a function to call with the number of rows done, out of `total`.
///
/// The bar is drawn only on a terminal, and not among `rows` that stream to the terminal too. It is
/// cleared when the function is dropped.
pub(crate) fn progress(total: u64, rows: Option<&Output>) -> impl FnMut(u64) + Send + use<> {
    let is_wanted = io::stderr().is_terminal() && !rows.is_some_and(Output::is_terminal);
    let (began, mut bar) = (Instant::now(), None);
    move |done| {
        if is_wanted && began.elapsed() > DELAY {
            bar.get_or_insert_with(|| new_bar(total, done)).set_position(done);
        }
    }
}

fn new_bar(total: u64, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.set_position(done);
    // The rows done so far took longer than the bar has lived.
    bar.reset_eta();
    bar
}
