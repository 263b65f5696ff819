//! Knights and coming matches, by name.

use serde::Serialize;

use crate::evening::{Coming, Status};
use crate::game::KnightId;
use crate::output::label;

#[derive(Clone, Serialize)]
pub struct Who {
    pub id: KnightId,
    pub name: String,
    pub player: Option<String>,
    /// He is shown faintly.
    pub out: bool,
}

impl Who {
    pub fn new(status: &Status, id: KnightId) -> Self {
        let own = &status.knights[usize::from(id)];
        Self { id, name: own.name.clone(), player: own.player.clone(), out: false }
    }

    pub fn out_if(self, out: bool) -> Self {
        Self { out, ..self }
    }
}

/// A match that can be played now.
#[derive(Clone, Serialize)]
pub struct Due {
    pub key: String,
    pub event: String,
    /// `Joust: group 1`.
    pub title: String,
    pub knights: [Who; 2],
}

impl Due {
    pub fn new(status: &Status, coming: &Coming) -> Self {
        let knights = coming.knights.map(|knight| Who::new(status, knight));
        let stage = coming.stage.map_or_else(|| "The challenge".to_owned(), label::stage);
        let title = format!("{}: {}", label::event(coming.event), stage.to_lowercase());
        Self { key: Self::key(coming), event: coming.event.to_string(), title, knights }
    }

    /// What an address calls the match.
    pub fn key(coming: &Coming) -> String {
        format!("{}-{}", coming.knights[0], coming.knights[1])
    }
}
