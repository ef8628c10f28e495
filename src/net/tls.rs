//! Whom TLS trusts: the system's authorities, and the user's own.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use rustls_platform_verifier::Verifier;

use super::NetError;

/// The certificate of an authority to trust beside the system's, or of a server that signed its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaCert(CertificateDer<'static>);

impl CaCert {
    /// Reads a file of one or many certificates in PEM, or of one in DER.
    pub fn load(path: &Path) -> Result<Vec<Self>, String> {
        Self::parse(&std::fs::read(path).map_err(|error| format!("cannot read it ({error})"))?)
    }

    /// The same for a file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Vec<Self>, String> {
        let is_sound = |der: &CertificateDer| RootCertStore::empty().add(der.clone()).is_ok();
        let whole = CertificateDer::from(bytes.to_vec());
        if is_sound(&whole) {
            return Ok(vec![Self(whole)]);
        }
        // Windows saves text with a mark in front, or as UTF-16, and a paste from YAML is indented.
        let text = encoding_rs::UTF_8.decode(bytes).0.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let blocks = CertificateDer::pem_slice_iter(text.as_bytes()).zip(1..).map(|(block, number)| {
            block.ok().filter(is_sound).map(Self).ok_or(format!("its certificate {number} is damaged; export it again"))
        });
        match blocks.collect::<Result<Vec<_>, _>>()? {
            none if none.is_empty() => Err("it holds no certificate; give the authority's own, as PEM or DER".into()),
            certificates => Ok(certificates),
        }
    }

    pub(crate) fn der(&self) -> &[u8] {
        &self.0
    }
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
pub fn crypto() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

/// For every connection that pagelens makes by itself. It is slow, since it loads the system's certificates.
pub fn tls_config(ca_certs: &[CaCert]) -> Result<ClientConfig, NetError> {
    let failed = |error: Error| NetError::Setup { cause: error.to_string() };
    let builder =
        ClientConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions().map_err(failed)?;
    let builder = match Verifier::new_with_extra_roots(ca_certs.iter().map(|own| own.0.clone()), crypto()) {
        Ok(system) => {
            builder.dangerous().with_custom_certificate_verifier(Arc::new(Trust { system, own: ca_certs.to_vec() }))
        }
        // A system with no root certificates can still fetch over http.
        Err(_) if ca_certs.is_empty() => builder.with_root_certificates(RootCertStore::empty()),
        Err(error) => return Err(failed(error)),
    };
    Ok(builder.with_no_client_auth())
}

/// Also takes a server that shows one of the user's certificates itself, as Chromium does. `openssl req -x509` marks
/// such a certificate as an authority's, which webpki accepts from no server.
#[derive(Debug)]
struct Trust {
    system: Verifier,
    own: Vec<CaCert>,
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match self.system.verify_server_cert(leaf, intermediates, name, ocsp, now) {
            // webpki gets this far only if the dates are right.
            Err(Error::InvalidCertificate(CertificateError::Other(fault)))
                if matches!(fault.0.downcast_ref(), Some(webpki::Error::CaUsedAsEndEntity))
                    && self.own.iter().any(|own| own.der() == leaf.as_ref()) =>
            {
                rustls::client::verify_server_name(&ParsedCertificate::try_from(leaf)?, name)?;
                Ok(ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls12_signature(message, leaf, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls13_signature(message, leaf, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}

/// What is wrong with a server's certificate, if that is why a connection failed.
pub fn certificate_fault(error: &(dyn std::error::Error + 'static)) -> Option<String> {
    if let Some(Error::InvalidCertificate(fault)) = error.downcast_ref() {
        return Some(fault.to_string());
    }
    // The source of an I/O error skips the error that it wraps.
    match error.downcast_ref::<std::io::Error>() {
        Some(outer) => certificate_fault(outer.get_ref()?),
        None => certificate_fault(error.source()?),
    }
}
