//! The pipe to a browser that we started. Unlike a port, it is open to no other process.

use std::io;
use std::pin::Pin;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

/// Ends each message.
const END: u8 = 0;
const BUFFER_BYTES: usize = 1 << 16;

pub struct Pipe {
    answers: BufReader<Pin<Box<dyn AsyncRead + Send>>>,
    commands: Pin<Box<dyn AsyncWrite + Send>>,
    /// As much of the next message as has come.
    arriving: Vec<u8>,
}

impl Pipe {
    /// Starts a browser with the other ends. It closes itself when ours close.
    #[cfg(unix)]
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        use command_fds::{CommandFdExt, FdMapping};
        use tokio::net::unix::pipe::{Receiver, Sender};

        let ((its_input, commands), (answers, its_output)) = (io::pipe()?, io::pipe()?);
        let ends = vec![
            FdMapping { parent_fd: its_input.into(), child_fd: 3 },
            FdMapping { parent_fd: its_output.into(), child_fd: 4 },
        ];
        command.arg("--remote-debugging-pipe").as_std_mut().fd_mappings(ends).map_err(io::Error::other)?;
        let pipe = Self::new(Receiver::from_owned_fd(answers.into())?, Sender::from_owned_fd(commands.into())?);
        Ok((command.spawn()?, pipe))
    }

    /// Starts a browser with the other ends. It closes itself when ours close.
    #[cfg(windows)]
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::{AsHandle, AsRawHandle};

        use interprocess::os::windows::unnamed_pipe::CreationOptions;

        // A child inherits every handle that allows it. So we keep a copy of our end, which does not.
        fn keep(end: impl AsHandle) -> io::Result<tokio::fs::File> {
            Ok(std::fs::File::from(end.as_handle().try_clone_to_owned()?).into())
        }
        let pipe = || CreationOptions::new().inheritable(true).create();
        let ((commands, its_input), (its_output, answers)) = (pipe()?, pipe()?);
        let pipe = Self::new(keep(answers)?, keep(commands)?);
        let [input, output] = [its_input.as_handle(), its_output.as_handle()].map(|end| end.as_raw_handle().addr());
        command.arg("--remote-debugging-pipe").arg(format!("--remote-debugging-io-pipes={input},{output}"));
        Ok((command.spawn()?, pipe))
    }

    fn new(answers: impl AsyncRead + Send + 'static, commands: impl AsyncWrite + Send + 'static) -> Self {
        let answers: Pin<Box<dyn AsyncRead + Send>> = Box::pin(answers);
        let answers = BufReader::with_capacity(BUFFER_BYTES, answers);
        Self { answers, commands: Box::pin(commands), arriving: Vec::new() }
    }

    pub(super) async fn send(&mut self, json: String) -> io::Result<()> {
        let mut message = json.into_bytes();
        message.push(END);
        self.commands.write_all(&message).await?;
        self.commands.flush().await
    }

    /// None once the pipe has closed. No message is lost if the future is dropped.
    pub(super) async fn receive(&mut self) -> Option<String> {
        self.answers.read_until(END, &mut self.arriving).await.ok()?;
        self.arriving.pop_if(|last| *last == END)?;
        let json = String::from_utf8(std::mem::take(&mut self.arriving));
        Some(json.unwrap_or_else(|broken| String::from_utf8_lossy(broken.as_bytes()).into_owned()))
    }
}
