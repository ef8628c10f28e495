//! Allows for how Plasmate's Python SDK speaks.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ClientRequest, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;

const PYTHON_SDK: &str = "plasmate-python-sdk";
/// asyncio reads no line past 64 KiB. The rest is for the envelope and the notes.
const ASYNC_ANSWER_BYTES: usize = 58 << 10;

/// What is known of the client.
#[derive(Default)]
pub struct Client {
    is_python: AtomicBool,
    reads_stderr: AtomicBool,
}

impl Client {
    /// The most bytes that an answer may take on its line, since the async SDK fails for good on a longer one.
    ///
    /// Both Python clients give one name. Only the async one reads standard error, which tells them apart.
    pub fn longest_answer(&self) -> Option<usize> {
        if !self.is_python.load(Ordering::Relaxed) {
            return None;
        }
        self.reads_stderr.fetch_or(is_stderr_read(), Ordering::Relaxed);
        self.reads_stderr.load(Ordering::Relaxed).then_some(ASYNC_ANSWER_BYTES)
    }
}

/// Where the system does not say, the short answer is the safe one.
fn is_stderr_read() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(unread) = rustix::io::ioctl_fionread(std::io::stderr()) {
        return unread == 0;
    }
    true
}

pub struct Tolerant<T> {
    pub transport: T,
    pub client: Arc<Client>,
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for Tolerant<T> {
    type Error = T::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.transport.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            let message = self.transport.receive().await?;
            let JsonRpcMessage::Request(asked) = &message else { return Some(message) };
            match &asked.request {
                ClientRequest::InitializeRequest(hello) if hello.params.client_info.name == PYTHON_SDK => {
                    self.client.is_python.store(true, Ordering::Relaxed);
                    // An async client has read this by the time that it has our answer.
                    std::io::stderr().write_all(b"\n").ok();
                }
                // The SDK gives it an id but reads no reply, and would take one for the answer to its next call.
                request if request.method() == "notifications/initialized" => {
                    self.client.longest_answer();
                    continue;
                }
                _ => {}
            }
            return Some(message);
        }
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.transport.close()
    }
}
