//! `queens serve`.

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use queens::{Error, Result};

use crate::answer::Answer;
use crate::session::Session;
use crate::{output, serve};

/// A steady port keeps bookmarks working.
const USUAL_PORT: u16 = 8008;

#[derive(Args)]
#[command(after_help = "\
The page is served on 127.0.0.1 only, and fetches nothing from elsewhere. Ctrl-C stops it.")]
pub struct ServeCommand {
    /// The port; 0 takes any free one [default: 8008, or any free one if that is taken]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    port: Option<u16>,

    /// Only print the address; open no browser
    #[arg(long)]
    no_open: bool,
}

impl ServeCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let bind = |port| {
            let taken = |error| format!("cannot listen on port {port}: {error}; try --port 0");
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| Error::Invalid(taken(error).into()))
        };
        let listener = match self.port {
            Some(port) => bind(port)?,
            None => bind(USUAL_PORT).or_else(|_| bind(0))?,
        };
        let address = format!("http://{}/", listener.local_addr()?);
        output::line(&address)?;
        if !self.no_open && open::that_detached(&address).is_err() {
            session.note("no browser could be started; open that address in one");
        }
        serve::forever(listener)?;
        Ok(Answer::Yes)
    }
}
