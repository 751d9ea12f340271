//! On Unix a program leads a process group of its own, so that whatever it starts ends with it.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, WaitOptions, WaitStatus, kill_process_group, waitpid};

/// Kills the group when it is dropped, and when this process ends in any other way.
pub struct Group {
    pub leader: Child,
    watchdog: Option<Child>,
    /// The latest thing that happened to the leader: it stopped, or it ended.
    change: Option<WaitStatus>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        // Even after `kill -9`, the watchdog sees its input end, and kills the group.
        let watchdog = Command::new("/bin/sh")
            .args(["-c", "read line; kill -9 0"])
            .process_group(Pid::from_child(&leader).as_raw_nonzero().get())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Ok(Self { leader, watchdog: watchdog.ok(), change: None })
    }

    /// The leader's exit status, if it has ended.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let end = self.latest_change().filter(|change| !change.stopped())?;
        Some(ExitStatus::from_raw(end.as_raw()))
    }

    /// Only the foreground group may read the terminal or change its settings. The system stops any
    /// other that tries.
    pub fn waits_for_terminal(&mut self) -> bool {
        let signal = self.latest_change().and_then(WaitStatus::stopping_signal);
        [Signal::TTIN, Signal::TTOU].iter().any(|stop| signal == Some(stop.as_raw()))
    }

    /// `Child::try_wait` does not see a stop. The system reports each change once, so it is kept.
    fn latest_change(&mut self) -> Option<WaitStatus> {
        let options = WaitOptions::UNTRACED | WaitOptions::NOHANG;
        if self.change.is_none_or(WaitStatus::stopped)
            && let Ok(Some((_, change))) = waitpid(Some(Pid::from_child(&self.leader)), options)
        {
            self.change = Some(change);
        }
        self.change
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only for processes that have gone already.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        if self.status().is_none() {
            let _ = self.leader.kill().and_then(|()| self.leader.wait());
        }
        let _ = self.watchdog.as_mut().map(Child::wait);
    }
}
