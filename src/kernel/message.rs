//! One message of the Jupyter protocol.

use jupyter_zmq_client::{JupyterMessage, JupyterMessageContent, RawMessage, UnknownMessage};
use serde_json::Value;

/// A message that has been received. Its content stays JSON: most of it is only passed on, and
/// front ends leave out fields that the protocol calls for.
#[derive(Clone)]
pub(super) struct Message {
    /// What a reply needs: who sent it, and its header.
    envelope: JupyterMessage,
    parent: Value,
    pub content: Value,
}

impl Message {
    pub fn parse(raw: RawMessage) -> serde_json::Result<Self> {
        let part = |place: usize| serde_json::from_slice::<Value>(&raw.jparts[place]);
        let header = part(0)?;
        let field = |name| header[name].as_str().unwrap_or_default().to_owned();
        let mut envelope = compose(&field("msg_type"), Value::Null, None);
        envelope.header.msg_id = field("msg_id");
        envelope.header.session = field("session");
        envelope.header.username = field("username");
        envelope.metadata = part(2)?;
        let (parent, content) = (part(1)?, part(3)?);
        envelope.zmq_identities = raw.zmq_identities;
        Ok(Self {
            envelope,
            parent,
            content,
        })
    }

    pub fn kind(&self) -> &str {
        &self.envelope.header.msg_type
    }

    /// The id of the request that it answers.
    pub fn parent_id(&self) -> Option<&str> {
        self.parent["msg_id"].as_str()
    }

    /// JupyterLab and Jupyter Notebook send this. Other front ends may not.
    pub fn cell_id(&self) -> Option<&str> {
        self.envelope.metadata["cellId"].as_str()
    }

    pub fn reply(&self, content: Value) -> JupyterMessage {
        compose(
            &self.kind().replace("_request", "_reply"),
            content,
            Some(self),
        )
    }
}

/// A message to send.
pub(super) fn compose(kind: &str, content: Value, parent: Option<&Message>) -> JupyterMessage {
    let msg_type = kind.to_owned();
    let content = JupyterMessageContent::UnknownMessage(UnknownMessage { msg_type, content });
    JupyterMessage::new(content, parent.map(|parent| &parent.envelope))
}
