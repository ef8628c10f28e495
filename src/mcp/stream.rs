//! One client's stream of messages, such as stdio: the last place at which the order of its calls is known.

use rmcp::model::{
    ClientJsonRpcMessage, ClientRequest, ErrorCode, GetExtensions, JsonRpcMessage, ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};

use super::admission::Admission;

pub const NEEDS_INITIALIZE: &str = "This server keeps a client's tabs in a session, so begin with `initialize`. \
    For MCP 2026-07-28, which has no sessions, start it with --session-handles.";

pub struct InOrder<T, F> {
    pub transport: T,
    pub has_handles: bool,
    /// Gives a call its place.
    pub admit: F,
}

impl<T: Transport<RoleServer>, F: Fn(&ClientRequest) -> Admission + Send> Transport<RoleServer> for InOrder<T, F> {
    type Error = T::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.transport.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            let mut message = self.transport.receive().await?;
            let JsonRpcMessage::Request(asked) = &mut message else { return Some(message) };
            match &mut asked.request {
                // By rmcp's answer a client would take us for a server without `initialize`, and not fall back to it.
                ClientRequest::DiscoverRequest(_) if !self.has_handles => {
                    let error = ErrorData::new(ErrorCode::METHOD_NOT_FOUND, NEEDS_INITIALIZE, None);
                    // A task, since rmcp drops this future whenever it has something else to do.
                    tokio::spawn(self.transport.send(JsonRpcMessage::error(error, Some(asked.id.clone()))));
                    continue;
                }
                call @ ClientRequest::CallToolRequest(_) => {
                    let admission = (self.admit)(call).packed();
                    call.extensions_mut().insert(admission);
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
