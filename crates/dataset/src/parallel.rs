//! Spreads a stream of work over threads, and delivers the results in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// A piece of work aims to take about this long: enough to hide the locks and the write, and
/// little enough for the threads to finish together.
const PIECE_TIME: Duration = Duration::from_micros(300);
/// A piece stays small however quick its rows have been, as the next rows may be slow.
const MOST_ROWS_IN_PIECE: usize = 1024;
/// Threads stop running ahead of a slow piece or a slow reader once they hold this much.
const MOST_BYTES_WAITING: usize = 8 << 20;
const MOST_THREADS: usize = 1024;
const STACK_BYTES: usize = 8 << 20;

/// The number of threads for an option, where 0 is one for each core.
pub fn thread_count(threads: usize) -> usize {
    match threads {
        0 => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        count => count.min(MOST_THREADS),
    }
}

/// The result of one piece of work. Blocks are reused for their memory.
pub(crate) trait Block: Default + Send {
    /// Roughly the bytes that it holds.
    fn bytes(&self) -> usize;
    /// Empties it for the next piece.
    fn clear(&mut self);
}

/// What some rows give, with their totals.
impl<T: Send, Totals: Default + Send> Block for (Vec<T>, Totals) {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn clear(&mut self) {
        self.0.clear();
        self.1 = Totals::default();
    }
}

impl<T: Send> Block for Vec<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// Works through a stream in parallel, in bounded memory, until it ends or `deliver` fails.
///
/// `take(n)` cuts a piece of up to `n` rows off the stream; `n` adapts to the cost of the rows.
/// Each thread calls `start` once for a worker, which turns pieces into blocks. `deliver` gets
/// the blocks in the order of their pieces, while the other threads work on.
pub(crate) fn in_order<Piece, B, Worker, E>(
    threads: usize,
    take: impl FnMut(usize) -> Option<Piece> + Send,
    start: impl Fn() -> Worker + Sync,
    deliver: impl FnMut(&mut B) -> Result<(), E> + Send,
) -> Result<(), E>
where
    B: Block,
    Worker: FnMut(Piece, &mut B),
    E: Send,
{
    let source = Mutex::new((take, 0));
    let outlet = Outlet::new(deliver);
    let work = || {
        let _guard = StopOnPanic(&outlet);
        let (mut worker, mut rows) = (start(), 1);
        while let Some(mut block) = outlet.empty_block() {
            let (piece, number) = {
                let (take, taken) = &mut *lock(&source);
                let Some(piece) = take(rows) else { break };
                *taken += 1;
                (piece, *taken - 1)
            };
            let began = Instant::now();
            worker(piece, &mut block);
            let fitting = rows as f64 * PIECE_TIME.div_duration_f64(began.elapsed());
            rows = (fitting as usize).min(2 * rows).clamp(1, MOST_ROWS_IN_PIECE);
            outlet.hand_in(number, block);
        }
    };
    // No thread outlives the call, so it also works in a process that has forked. Where threads
    // cannot be started, this thread gives the same result alone.
    std::thread::scope(|scope| {
        let (started, starts) = mpsc::channel::<()>();
        for _ in 1..thread_count(threads) {
            let started = started.clone();
            _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                drop(started);
                work();
            });
        }
        // A new thread can sit queued behind this one for milliseconds. Waiting for it once lets
        // it start, and the wake-up then moves one of them to an idle core.
        drop(started);
        _ = starts.recv();
        work();
    });
    lock(&outlet.queue).error.take().map_or(Ok(()), Err)
}

/// Maps `rows` in parallel and in order, up to the first error. Each thread calls `start` once.
pub fn map_in_order<Row: Sync, T: Send, E: Send, Job: FnMut(&Row) -> Result<T, E>>(
    mut rows: &[Row],
    threads: usize,
    start: impl Fn() -> Job + Sync,
) -> Result<Vec<T>, E> {
    let mut results = Vec::with_capacity(rows.len());
    let take = |most: usize| rows.split_off(..most.min(rows.len())).filter(|it| !it.is_empty());
    let start = || {
        let mut job = start();
        move |piece: &[Row], block: &mut Vec<Result<T, E>>| {
            for row in piece {
                block.push(job(row));
                if let Some(Err(_)) = block.last() {
                    break;
                }
            }
        }
    };
    let deliver = |block: &mut Vec<Result<T, E>>| {
        block.drain(..).try_for_each(|it| it.map(|it| results.push(it)))
    };
    in_order(threads, take, start, deliver).map(|()| results)
}

/// Puts finished blocks back in order. The thread that completes the front delivers it.
struct Outlet<B, D, E> {
    queue: Mutex<Queue<B, D, E>>,
    has_room: Condvar,
}

struct Queue<B, D, E> {
    /// A slot for each piece from number `front` on.
    waiting: VecDeque<Option<B>>,
    front: u64,
    bytes: usize,
    spare: Vec<B>,
    /// It is taken out while a thread delivers.
    deliver: Option<D>,
    error: Option<E>,
    stopped: bool,
}

impl<B: Block, D: FnMut(&mut B) -> Result<(), E>, E> Outlet<B, D, E> {
    fn new(deliver: D) -> Self {
        let queue = Queue {
            waiting: VecDeque::new(),
            front: 0,
            bytes: 0,
            spare: Vec::new(),
            deliver: Some(deliver),
            error: None,
            stopped: false,
        };
        Self { queue: Mutex::new(queue), has_room: Condvar::new() }
    }

    /// Waits until there is room for another block. It is `None` once the work has failed.
    fn empty_block(&self) -> Option<B> {
        let is_full = |it: &mut Queue<B, D, E>| !it.stopped && it.bytes > MOST_BYTES_WAITING;
        let waited = self.has_room.wait_while(lock(&self.queue), is_full);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        (!queue.stopped).then(|| queue.spare.pop().unwrap_or_default())
    }

    fn hand_in(&self, number: u64, block: B) {
        let weight = |block: &B| block.bytes() + size_of::<B>();
        let mut queue = lock(&self.queue);
        let slot = (number - queue.front) as usize;
        if queue.waiting.len() <= slot {
            queue.waiting.resize_with(slot + 1, || None);
        }
        queue.bytes += weight(&block);
        queue.waiting[slot] = Some(block);

        let Some(mut deliver) = queue.deliver.take() else { return };
        while let Some(mut block) = queue.waiting.front_mut().and_then(Option::take) {
            queue.waiting.pop_front();
            queue.front += 1;
            let was_full = queue.bytes > MOST_BYTES_WAITING;
            queue.bytes -= weight(&block);
            drop(queue);
            let result = deliver(&mut block);
            block.clear();
            queue = lock(&self.queue);
            if was_full || result.is_err() {
                self.has_room.notify_all();
            }
            if let Err(error) = result {
                (queue.error, queue.stopped) = (Some(error), true);
                return;
            }
            if block.bytes() < MOST_BYTES_WAITING / 16 {
                queue.spare.push(block);
            }
        }
        queue.deliver = Some(deliver);
    }
}

/// Keeps the other threads from waiting for ever on the block of one that panicked.
struct StopOnPanic<'a, B, D, E>(&'a Outlet<B, D, E>);

impl<B, D, E> Drop for StopOnPanic<'_, B, D, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).stopped = true;
            self.0.has_room.notify_all();
        }
    }
}

/// A panic is passed on when the threads are joined, so poisoning adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::in_order;

    #[test]
    fn a_failed_delivery_stops_endless_work_within_bounds() {
        let (taken, mut delivered) = (AtomicUsize::new(0), Vec::new());
        let take = |_| Some(taken.fetch_add(1, SeqCst));
        let start = || |piece, block: &mut Vec<usize>| block.resize(1 << 17, piece);
        let result = in_order(4, take, start, |block| {
            delivered.push(block[0]);
            if delivered.len() < 100 { Ok(()) } else { Err("full") }
        });
        assert_eq!((result, delivered), (Err("full"), (0..100).collect()));
        assert!(taken.into_inner() < 120);
    }

    #[test]
    #[should_panic]
    fn a_panic_in_one_thread_ends_them_all() {
        let mut pieces = 0..;
        let start = || |piece, _: &mut Vec<u8>| assert_ne!(piece, 50, "a faulty worker");
        in_order(3, |_| pieces.next(), start, |_| Ok::<_, ()>(())).unwrap();
    }
}
