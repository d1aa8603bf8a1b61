//! nginx, serving a folder on loopback.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use tokio::net::{TcpSocket, TcpStream};
use tokio::process::Command;

use crate::harness::{Process, eventually};

pub struct Nginx {
    pub url: String,
    process: Process,
    _folder: TempDir,
}

impl Nginx {
    /// Needs `nginx` on the path.
    pub async fn serve(root: &Path) -> Self {
        // This socket never listens. It keeps other tests off the port until nginx has it.
        let reserved = TcpSocket::new_v4().unwrap();
        reserved.set_reuseaddr(true).unwrap();
        reserved.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let (address, root) = (reserved.local_addr().unwrap(), root.display());
        // Its default folders for temporary files are root's.
        let temporary = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]
            .map(|module| format!("{module}_temp_path {module};"))
            .concat();
        let settings = format!(
            "daemon off; master_process off; pid pid; events {{}}
             http {{
                 {temporary}
                 log_format short '$status $uri';
                 access_log /dev/stdout short;
                 server {{ listen {address}; root '{root}'; }}
             }}"
        );
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("nginx.conf"), settings).unwrap();

        let mut command = Command::new("nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let process = Process::spawn(command.kill_on_drop(true));
        eventually("nginx", async || TcpStream::connect(address).await.is_ok()).await;
        Self { url: format!("http://{address}"), process, _folder: folder }
    }

    pub async fn has_answered(&self, status: u16, path: &str) {
        self.process.logs(&format!("{status} {path}\n")).await;
    }
}
