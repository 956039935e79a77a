//! The language server. It reads each edit at once, and checks the claims in the background.

mod analysis;
mod background;
mod completion;
mod diagnostics;
mod fixes;
mod lookup;
mod manual;
mod places;
mod protocol;
mod server;

use std::error::Error;

use crossbeam_channel::{Receiver, select_biased};
use lsp_server::{Connection, Message};
use serde_json::{Value as Json, json};

pub use background::Allowance;
use background::{Background, News};
use server::Server;

pub enum Ending {
    ShutDown,
    /// The editor left without asking for a shutdown.
    Abandoned,
}

/// Serves one editor on standard input and output.
pub fn serve(allowance: &Allowance) -> Result<Ending, Box<dyn Error>> {
    let (connection, streams) = Connection::stdio();
    let ending = match greet(&connection) {
        Ok(client) => {
            // The scope ends only when the work has, so that z3 is never busy as the process exits.
            std::thread::scope(|scope| {
                let (sender, news) = crossbeam_channel::unbounded();
                let background = Background { scope, allowance, sender };
                converse(&connection, &news, Server::new(&connection.sender, background, &client))
            })?
        }
        Err(cause) if cause.channel_is_disconnected() => Ending::Abandoned,
        Err(cause) => return Err(cause.into()),
    };
    drop(connection);
    streams.join()?;
    Ok(ending)
}

/// Returns what the client can do.
fn greet(connection: &Connection) -> Result<Json, lsp_server::ProtocolError> {
    const WHOLE_TEXT: u8 = 1;
    let (id, mut parameters) = connection.initialize_start()?;
    let capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
        "hoverProvider": true,
        "definitionProvider": true,
        "completionProvider": {},
        "inlayHintProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    });
    let about = json!({ "name": "mexcheck", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities, "serverInfo": about }))?;
    Ok(parameters.get_mut("capabilities").map(Json::take).unwrap_or_default())
}

fn converse(
    connection: &Connection,
    news: &Receiver<News>,
    mut server: Server,
) -> Result<Ending, lsp_server::ProtocolError> {
    loop {
        // Whatever has piled up is taken in first, so that only the last of many edits is read.
        let message = match connection.receiver.try_recv() {
            Ok(message) => Ok(message),
            Err(_) => {
                news.try_iter().for_each(|news| server.take_in(news));
                server.catch_up();
                select_biased! {
                    recv(connection.receiver) -> message => message,
                    recv(news) -> news => {
                        news.into_iter().for_each(|news| server.take_in(news));
                        continue;
                    }
                }
            }
        };
        match message {
            Ok(Message::Request(request)) if request.method == "shutdown" => {
                drop(server);
                return connection.handle_shutdown(&request).map(|_| Ending::ShutDown);
            }
            Ok(Message::Request(request)) => server.answer(request),
            Ok(Message::Notification(notice)) if notice.method != "exit" => server.notice(notice),
            Ok(Message::Response(_)) => {}
            Ok(Message::Notification(_)) | Err(_) => return Ok(Ending::Abandoned),
        }
    }
}
