//! Accepts connections, plain or TLS 1.3, and hands their requests to the router.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tower_service::Service;

use super::peer::Peer;
use super::{HttpOptions, StartError};

/// For a handshake or a request's head, so that a silent client cannot keep its connection.
const GREETING_TIMEOUT: Duration = Duration::from_secs(30);
/// Further clients wait in the kernel's queue. The browser and the guard need file descriptors too.
const MAX_CONNECTIONS: usize = 512;

fn tls(certificate: &Path, key: &Path) -> Result<TlsAcceptor, String> {
    let unreadable = |flag, path: &Path, error| format!("cannot read {flag} {} as PEM ({error})", path.display());
    let chain = CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect);
    let chain = chain.map_err(|error| unreadable("--tls-cert", certificate, error))?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable("--tls-key", key, error))?;
    let config = ServerConfig::builder_with_provider(crate::net::crypto())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(|error| format!("TLS 1.3 is not available ({error})"))?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .map_err(|error| format!("--tls-cert and --tls-key do not make a pair ({error})"))?;
    Ok(Arc::new(config).into())
}

/// A port that is ours, on which nobody is answered yet.
pub struct Listening {
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    pub address: SocketAddr,
}

impl Listening {
    pub async fn start(options: &HttpOptions, usual_port: u16) -> Result<Self, StartError> {
        let tls = options.tls_cert.as_ref().zip(options.tls_key.as_ref()).map(|(chain, key)| tls(chain, key));
        let tls = tls.transpose().map_err(StartError::Usage)?;
        let (host, port) = (options.host, options.port.unwrap_or(usual_port));
        let deaf = |cause| {
            StartError::Listen(format!("cannot listen on {host} port {port}: {cause}; choose another --host or --port"))
        };
        let listener = TcpListener::bind((host, port)).await.map_err(deaf)?;
        Ok(Self { address: listener.local_addr().map_err(deaf)?, listener, tls })
    }

    pub fn is_encrypted(&self) -> bool {
        self.tls.is_some()
    }

    /// Runs until it is dropped.
    pub async fn accept(self, router: Router) {
        let Self { listener, tls, .. } = self;
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((stream, from)) = listener.accept().await else {
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let (peer, tls, router) =
                (Peer { address: from.ip(), encrypted: tls.is_some() }, tls.clone(), router.clone());
            tokio::spawn(async move {
                let _place = place;
                match tls {
                    None => converse(stream, peer, router).await,
                    Some(tls) => {
                        if let Ok(Ok(stream)) = timeout(GREETING_TIMEOUT, tls.accept(stream)).await {
                            converse(stream, peer, router).await;
                        }
                    }
                }
            });
        }
    }
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, peer: Peer, router: Router) {
    let answer = service_fn(|mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.clone().call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(GREETING_TIMEOUT);
    // A client that hangs up is no fault of ours.
    http.serve_connection(TokioIo::new(stream), answer).with_upgrades().await.ok();
}
