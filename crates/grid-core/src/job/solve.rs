//! The one way to solve a job: at once with [`solve_job`], or incrementally with a [`Solver`].

use super::{Goal, Job, Run};
use crate::{Limit, Search};

/// The result of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Answer {
    /// The job has this answer.
    Known(u128),
    /// The run enters a cycle without meeting its goal.
    Never,
    /// The search reached its bound.
    NotFound,
}

impl Answer {
    /// Returns the number of [`Known`](Self::Known).
    pub fn number(self) -> Option<u128> {
        if let Self::Known(number) = self { Some(number) } else { None }
    }
}

/// A solved job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The job's result.
    pub answer: Answer,
    /// The step on which the run stopped.
    pub last_step: u64,
    /// The count after `last_step`.
    pub count: u128,
}

/// Solves `job` on `run`, which must be at step 0 and follow `job.rule`.
pub fn solve_job(run: Box<dyn Run>, job: Job) -> Result<Solution, Limit> {
    Solver::new(run, job)?.finish()
}

/// Takes the current step before each batch of steps, and returns the maximum size of that batch.
pub type BatchObserver = Box<dyn FnMut(u64) -> u64>;

/// A run that stops when it has met the goal of its job.
pub struct Solver {
    job: Job,
    run: Box<dyn Run>,
    search: Search,
    /// Lets a front end show progress. It is dropped when the job is finished.
    pub observer: Option<BatchObserver>,
}

impl Solver {
    /// Takes the arguments of [`solve_job`], and fails if `job` exceeds the step limit of `run`.
    pub fn new(run: Box<dyn Run>, job: Job) -> Result<Self, Limit> {
        run.check_steps(job.steps().unwrap_or(0))?;
        Ok(Self { job, run, search: Search::Unfinished, observer: None })
    }

    /// The job being solved.
    pub fn job(&self) -> Job {
        self.job
    }

    /// The simulation at its current step.
    pub fn run(&self) -> &dyn Run {
        &*self.run
    }

    /// Whether the goal is met, or can no longer be met.
    pub fn is_finished(&self) -> bool {
        self.search != Search::Unfinished || self.run.steps() == self.job.max_step()
    }

    /// Advances to `step`, or until the job is finished.
    pub fn advance_to(&mut self, step: u64) -> Result<(), Limit> {
        let step = step.min(self.job.max_step());
        while !self.is_finished() && self.run.steps() < step {
            let mut batch_size = step - self.run.steps();
            // A run in a cycle skips whole periods, but only within one batch.
            if let Some(observer) = &mut self.observer {
                let max_size = observer(self.run.steps());
                batch_size = self.run.period().map_or(batch_size.min(max_size), |_| batch_size);
            }
            match self.job.goal {
                Goal::CountAfter(_) => self.run.advance(batch_size)?,
                _ => self.search = self.run.search(batch_size),
            }
        }
        if self.is_finished() {
            self.observer = None;
        }
        Ok(())
    }

    /// Finishes the job, and calls `visit` at the current step, each `interval` steps and the end.
    pub fn visit_states<E: From<Limit>>(
        &mut self,
        interval: u64,
        visit: &mut dyn FnMut(&dyn Run) -> Result<(), E>,
    ) -> Result<(), E> {
        visit(self.run())?;
        while !self.is_finished() {
            let visited_step = self.run.steps();
            self.advance_to(visited_step.saturating_add(interval))?;
            if self.run.steps() > visited_step {
                visit(self.run())?;
            }
        }
        Ok(())
    }

    /// Finishes the job, and returns its solution.
    pub fn finish(&mut self) -> Result<Solution, Limit> {
        self.advance_to(u64::MAX)?;
        let (last_step, count) = (self.run.steps(), self.run.count());
        let answer = match (self.job.goal, self.search) {
            (Goal::CountAfter(_), _) | (Goal::CountWhenFound, Search::Found) => {
                Answer::Known(count)
            }
            (_, Search::Found) => Answer::Known(last_step.into()),
            (_, Search::Never) => Answer::Never,
            (_, Search::Unfinished) => Answer::NotFound,
        };
        Ok(Solution { answer, last_step, count })
    }
}
