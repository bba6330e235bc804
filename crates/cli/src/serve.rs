//! `unica serve`, which starts the page's server.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};

use unica_jobs::command::Command;
use unica_jobs::options::Arity;
use unica_jobs::run::{Context, Exit};
use unica_model::Refusal;
use unica_web::{Limits, Server};

pub const COMMAND: Command = Command::new::<Options>(
    "serve",
    "Open the workbench and the game Kino on a local page",
    "\
--timeout is the time for each question about a grid (30 seconds unless given), and --threads the \
number of threads of an audit.

Example:
  unica serve --port 8080",
    run,
);

unica_jobs::options! {
    struct Options {
        /// 0 takes any port that is free
        #[option(default = 8181)]
        port: u16,
        /// The address to listen on; 0.0.0.0 lets in everyone who can reach this machine
        #[option(value = "ADDRESS", default = "127.0.0.1")]
        host: IpAddr,
        /// A name, other than localhost, by which browsers may call this machine; may be repeated
        #[option(arity = Arity::Repeated, value = "NAME")]
        allow_host: Vec<String>,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let (Options { port, host, allow_host }, common) = (context.options()?, &context.common);
    if common.r#box.is_some() || !common.variant.is_empty() {
        return Err(Refusal::usage("serve takes no --box or --variant; choose them on the page"));
    }
    let default = Limits::default();
    let limits = Limits { time: common.timeout.unwrap_or(default.time), threads: context.threads, ..default };
    let address = SocketAddr::new(host, port);
    let server = Server::bind(address, allow_host, limits).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Refusal::Usage(format!(
            "port {port} is taken, perhaps by another `unica serve`; choose another with --port, or any free one with --port 0"
        )),
        _ => Refusal::Usage(format!("cannot listen on {address}: {error}")),
    })?;
    context.console.show(&format!("http://{}/\n", server.address()))?;
    if !host.is_loopback() {
        context.console.warn("there is no password: everyone who can reach this address can use the page");
    }
    context.console.remark("Open that address in a browser. Ctrl-C stops the server.");
    server.run().map_err(|error| Refusal::unwritable(address, error))?;
    Ok(Exit::Done)
}
