//! A server in front of a browser, which keeps what passes.

use std::sync::{Arc, Mutex, mpsc};

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::live::client::RUNTIME;

/// Takes the head of a request, and may block. Gives the head to pass on, or else the whole response.
type Rule = dyn Fn(String) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub struct Relay {
    pub port: u16,
    browser: u16,
    rule: Arc<Rule>,
    heads: Arc<Mutex<Vec<String>>>,
    heard: Arc<Mutex<Vec<u8>>>,
}

pub fn response(status: &str, body: &str) -> Result<String, String> {
    Err(format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
}

impl Relay {
    pub fn to(browser: u16, rule: impl Fn(String) -> Result<String, String> + Send + Sync + 'static) -> Self {
        Self::wrapping(browser, Arc::new(rule), |stream| async { Some(stream) })
    }

    /// With a certificate for `localhost` by the authority of `tests/certificates/ca.pem`.
    #[cfg(feature = "http")]
    pub fn by_tls(browser: u16, rule: impl Fn(String) -> Result<String, String> + Send + Sync + 'static) -> Self {
        use rustls::pki_types::pem::PemObject;
        use rustls::pki_types::{CertificateDer, PrivateKeyDer};

        #[expect(deprecated, reason = "the provider that pagelens has")]
        let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let chain = vec![CertificateDer::from_pem_slice(include_bytes!("../../../certificates/good.pem")).unwrap()];
        let key = PrivateKeyDer::from_pem_slice(include_bytes!("../../../certificates/server.key")).unwrap();
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config.with_single_cert(chain, key).unwrap()));
        Self::wrapping(browser, Arc::new(rule), move |stream| {
            futures::FutureExt::map(acceptor.accept(stream), Result::ok)
        })
    }

    /// As Chrome is when it asks its person: it has no `/json`, and each handshake waits for the next answer.
    pub fn asking(browser: u16, socket: &str) -> (Self, mpsc::Sender<bool>) {
        let (answer, answers) = mpsc::channel();
        let (answers, socket) = (Mutex::new(answers), socket.to_owned());
        let rule = move |head: String| match head.split(' ').nth(1).unwrap() {
            path if !path.starts_with("/devtools/browser") => response("404 Not Found", ""),
            path if answers.lock().unwrap().recv() == Ok(true) => Ok(head.replacen(path, &socket, 1)),
            _ => response("403 Forbidden", "Connection rejected"),
        };
        (Self::to(browser, rule), answer)
    }

    fn wrapping<S: AsyncRead + AsyncWrite + Send + 'static, F: Future<Output = Option<S>> + Send + 'static>(
        browser: u16,
        rule: Arc<Rule>,
        wrap: impl Fn(TcpStream) -> F + Send + 'static,
    ) -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let port = listener.local_addr().unwrap().port();
        let relay = Self { port, browser, rule, heads: Arc::default(), heard: Arc::default() };
        let serving = relay.clone();
        RUNTIME.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (relay, stream) = (serving.clone(), wrap(stream));
                tokio::spawn(async move { relay.serve(stream.await?).await.ok() });
            }
        });
        relay
    }

    async fn serve(self, stream: impl AsyncRead + AsyncWrite) -> std::io::Result<()> {
        let (from_client, mut to_client) = tokio::io::split(stream);
        let (mut from_client, mut head) = (BufReader::new(from_client), String::new());
        while from_client.read_line(&mut head).await? > 2 {}
        self.heads.lock().unwrap().push(head.to_lowercase());
        let rule = self.rule.clone();
        let head = match tokio::task::spawn_blocking(move || rule(head)).await? {
            Ok(head) => head,
            Err(response) => return to_client.write_all(response.as_bytes()).await,
        };
        let (mut from_browser, mut to_browser) = TcpStream::connect(("127.0.0.1", self.browser)).await?.into_split();
        to_browser.write_all(head.as_bytes()).await?;
        let back = async {
            let mut bytes = vec![0; 1 << 16];
            while let count @ 1.. = from_browser.read(&mut bytes).await? {
                self.heard.lock().unwrap().extend(&bytes[..count]);
                to_client.write_all(&bytes[..count]).await?;
                to_client.flush().await?;
            }
            std::io::Result::Ok(())
        };
        tokio::select! {
            ended = tokio::io::copy(&mut from_client, &mut to_browser) => ended.map(drop),
            ended = back => ended,
        }
    }

    /// The heads of all requests, in lower case.
    pub fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }

    pub fn handshakes(&self) -> usize {
        self.heads().iter().filter(|head| head.contains("upgrade: websocket")).count()
    }

    /// The id of each tab and service worker that the client was ever attached to. What a browser sends is not masked.
    pub fn attached_tabs(&self) -> Vec<String> {
        let event = regex::Regex::new(r#""Target.attachedToTarget".*?"targetId":"(\w+)","type":"(\w+)""#).unwrap();
        let heard = String::from_utf8_lossy(&self.heard.lock().unwrap()).into_owned();
        event
            .captures_iter(&heard)
            .filter(|found| matches!(&found[2], "page" | "service_worker"))
            .map(|found| found[1].to_owned())
            .collect()
    }
}
