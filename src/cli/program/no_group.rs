//! Without Unix's process groups, a program shares the console, and only its own process is killed.

use std::{
    io,
    process::{Child, Command, ExitStatus},
};

pub struct Group {
    pub leader: Child,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.spawn()? })
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }

    pub fn waits_for_terminal(&mut self) -> bool {
        false
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.leader.kill().and_then(|()| self.leader.wait());
    }
}
