//! On Unix a program leads a process group of its own, so that whatever it starts ends with it.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// Kills the group when it is dropped, and when this process ends in any other way.
pub struct Group {
    leader: Pid,
    watchdog: Option<Child>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        // Even after `kill -9`, the watchdog sees its input end, and kills the group.
        let watchdog = Command::new("/bin/sh")
            .args(["-c", "read line; kill -9 0"])
            .process_group(leader.as_raw_nonzero().get())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Ok((child, Self { leader, watchdog: watchdog.ok() }))
    }

    /// Only the foreground group may read the terminal or change its settings. The system stops any
    /// other that tries.
    pub fn waits_for_terminal(&self) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let stop = waitid(WaitId::Pid(self.leader), options).ok().flatten();
        let signal = stop.and_then(|stop| stop.stopping_signal());
        [Signal::TTIN, Signal::TTOU].iter().any(|stop| signal == Some(stop.as_raw()))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only for processes that have gone already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = self.watchdog.as_mut().map(Child::wait);
    }
}
