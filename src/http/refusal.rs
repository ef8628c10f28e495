//! The answer to a request that is not served.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::mcp::sessions::Denial;

/// JSON-RPC's code for an error that the server defines.
const SERVER_ERROR: i32 = -32000;

pub struct Refusal {
    status: StatusCode,
    message: String,
    retry_after: Option<Duration>,
    is_detail: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), retry_after: None, is_detail: false }
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    /// On shadow-web's routes it is shaped as their clients expect.
    pub fn on_route(self, route: &str) -> Self {
        Self { is_detail: matches!(route, "/v1/heal" | "/v1/compress"), ..self }
    }

    /// The server is full or stopping, so another replica or a later try may serve.
    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(Duration::from_secs(5))
    }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Self {
        let message = denial.to_string();
        match denial {
            Denial::Full(_) => Self::unavailable(message),
            Denial::OverShare(_) => {
                Self::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(Duration::from_secs(5))
            }
            Denial::Busy => Self::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(Duration::from_secs(1)),
            // It is the one status on which a client starts a new session.
            Denial::Unknown | Denial::Spent(_) => Self::new(StatusCode::NOT_FOUND, message),
        }
    }
}

impl IntoResponse for Refusal {
    /// Shaped as a JSON-RPC error, which MCP clients can show and other callers can read as well.
    fn into_response(self) -> Response {
        let body = match self.is_detail {
            true => json!({"detail": self.message}),
            false => json!({"jsonrpc": "2.0", "id": null, "error": {"code": SERVER_ERROR, "message": self.message}}),
        };
        let mut response = (self.status, Json(body)).into_response();
        if let Some(wait) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, (wait.as_secs_f64().ceil() as u64).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
