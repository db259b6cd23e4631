//! Parallel iteration, with a sequential fallback where threads cannot be spawned, as in a sandbox.

use std::sync::LazyLock;

use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

/// A private pool, because rayon's global pool panics if it cannot spawn its threads.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// Returns [`POOL`], unless the caller is in a pool already, or no thread can start.
fn get_private_pool() -> Option<&'static ThreadPool> {
    if is_in_pool() { None } else { POOL.as_ref() }
}

fn is_in_pool() -> bool {
    rayon_core::current_thread_index().is_some()
}

/// Returns one task for each thread, but at most `max_count` and at least 1. Starts no thread for 1.
pub fn count_tasks(max_count: usize) -> usize {
    if max_count <= 1 {
        return 1;
    }
    max_count.min(match get_private_pool() {
        Some(pool) => pool.current_num_threads(),
        None if is_in_pool() => rayon_core::current_num_threads(),
        None => 1,
    })
}

/// Runs `task` in the pool, where a series of calls to [`for_each`] finds the threads still awake.
pub fn install<T: Send>(task: impl FnOnce() -> T + Send) -> T {
    match get_private_pool() {
        Some(pool) => pool.install(task),
        None => task(),
    }
}

/// Calls `task` on each of `items`, in any order. Uses the caller's rayon pool if it has one.
pub fn for_each<T: Send>(items: impl IntoIterator<Item = T>, task: impl Fn(T) + Sync) {
    fn spawn_all<'a, T: Send + 'a>(
        scope: &Scope<'a>,
        items: impl IntoIterator<Item = T>,
        task: &'a (impl Fn(T) + Sync),
    ) {
        items.into_iter().for_each(|item| scope.spawn(|_| task(item)));
    }

    match get_private_pool() {
        Some(pool) => pool.in_place_scope(|scope| spawn_all(scope, items, &task)),
        None if is_in_pool() => rayon_core::in_place_scope(|scope| spawn_all(scope, items, &task)),
        None => items.into_iter().for_each(task),
    }
}
