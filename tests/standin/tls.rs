//! An HTTPS proxy that leads only to the stand-in, whichever host it is asked for.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;

use tempfile::NamedTempFile;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

pub struct Tunnel {
    /// The value for `HTTPS_PROXY`.
    pub url: String,
    /// The file for `SSL_CERT_FILE`.
    pub certificate: NamedTempFile,
}

impl Tunnel {
    pub(super) async fn open(stand_in: SocketAddr) -> Self {
        let identity = rcgen::generate_simple_self_signed(["discord.com".to_owned()]).unwrap();
        let mut certificate = NamedTempFile::new().unwrap();
        certificate.write_all(identity.cert.pem().as_bytes()).unwrap();
        let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
        #[allow(deprecated, reason = "the other provider would need CMake to build")]
        let config = ServerConfig::builder()
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key.into())
            .unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, acceptor.clone(), stand_in));
            }
        });
        Self { url, certificate }
    }
}

async fn relay(
    mut client: TcpStream,
    acceptor: TlsAcceptor,
    stand_in: SocketAddr,
) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut connect_request = Vec::new();
    while !connect_request.ends_with(b"\r\n\r\n") {
        connect_request.push(client.read_u8().await?);
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    let mut client = acceptor.accept(client).await?;
    let mut stand_in = TcpStream::connect(stand_in).await?;
    stand_in.set_nodelay(true)?;
    copy_bidirectional(&mut client, &mut stand_in).await.map(drop)
}
