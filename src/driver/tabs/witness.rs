//! Lets a recorder read what a session has done. No call knows what is made of it.

use std::sync::{Arc, Mutex};

use crate::action::Action;
use crate::browser::lock;
use crate::driver::answer::Result;
use crate::driver::view::{Goal, View, off_thread};
use crate::emulation::Emulation;

/// An action that was carried out.
pub struct Deed {
    /// Its addresses are without what was typed in confidence. Its other texts are as they were given.
    pub action: Action<Goal>,
    pub control: Option<Goal>,
    /// What had the focus, if text went there.
    pub focus: Option<Goal>,
    /// The page just before, if the action named a control or may have written into one.
    pub view: Option<Arc<View>>,
    /// The tab, if the call named it.
    pub tab: Option<String>,
}

pub trait Recorder: Send {
    fn did(&mut self, deed: Deed);

    /// An answer has shown this page.
    fn told(&mut self, view: &View);

    /// What follows is done under these conditions.
    fn emulates(&mut self, emulation: &Emulation);
}

#[derive(Default)]
pub struct Witness(pub Option<Arc<Mutex<dyn Recorder>>>);

impl Witness {
    pub async fn did(&self, deed: Deed) -> Result<()> {
        let Some(recorder) = self.0.clone() else { return Ok(()) };
        off_thread(move || lock(&recorder).did(deed)).await
    }

    pub fn emulates(&self, emulation: &Emulation) {
        self.0.iter().for_each(|recorder| lock(&**recorder).emulates(emulation));
    }

    pub fn told(&self, view: &View) {
        self.0.iter().for_each(|recorder| lock(&**recorder).told(view));
    }
}
