//! Sets a slider or a stepper that is no `input`, by its keys and by the mouse.

use std::time::Duration;

use tokio::time::Instant;

use super::field::{Field, untyped};
use super::ready::{Device, Reach, ready};
use crate::browser::input::{self, Grip};
use crate::browser::{Patience, loading};
use crate::driver::answer::{Cause, Result};
use crate::driver::tab::Tab;

/// Beyond this many presses the mouse is quicker, and tells the page of fewer values on the way.
const FEW_STEPS: f64 = 25.0;
const MOST_DRAGS: usize = 3;
/// A server may echo an earlier value while keys are still being pressed.
const MOST_ROUNDS: usize = 4;
const STEPPING_LIMIT: Duration = Duration::from_secs(15);
/// A framework may take this many frames to show a new value.
const FRAMES: usize = 4;

pub async fn set(tab: &mut Tab, reach: Reach, field: &Field<'_>, text: &str) -> Result<()> {
    let range = field.element.range().await?;
    // ARIA's defaults.
    let (min, max) = match field.spot.role {
        "slider" => (range.min.unwrap_or(0.0), range.max.unwrap_or(100.0)),
        _ => (range.min.unwrap_or(f64::MIN), range.max.unwrap_or(f64::MAX)),
    };
    let Some(wanted) = text.trim().replace(',', ".").parse().ok().filter(|wanted| (min..=max).contains(wanted)) else {
        let span = if max < f64::MAX { format!(" from {min} to {max}") } else { String::new() };
        return Err(untyped(Cause::Unfit, &format!("give a number{span}."), &field.spot).into());
    };
    let mut watch = loading::watch(field.page, Some(&field.element)).await?;
    let mut slider = Slider { field, wanted, now: range.now.unwrap_or(min), is_reversed: false };
    let left = slider.left();
    let step = if slider.is_set() { 0.0 } else { slider.nudge().await? };
    slider.is_reversed = slider.left() > left + step / 2.0;
    if field.spot.role == "slider" && !slider.is_set() && slider.left() > FEW_STEPS * step {
        slider.drag(tab, reach, (min, max), step).await?;
    }
    let start = Instant::now();
    for _ in 0..MOST_ROUNDS {
        let is_near = |slider: &Slider| step == 0.0 || slider.left() <= step / 2.0;
        while !is_near(&slider) && start.elapsed() < STEPPING_LIMIT {
            let left = slider.left();
            if slider.nudge().await? == 0.0 || slider.left() >= left {
                break;
            }
        }
        watch.settle(Patience::Expectant).await?;
        slider.now = field.element.range().await?.now.unwrap_or(slider.now);
        if slider.is_set() {
            return Ok(());
        } else if is_near(&slider) {
            break;
        }
        watch = loading::watch(field.page, Some(&field.element)).await?;
    }
    let steps = if step > 0.0 { format!(" It moves in steps of {}.", step as f32) } else { String::new() };
    Err(Cause::NotTaken
        .says(format!("The control stops at {}, not at {wanted}.{steps}", slider.now))
        .about(&field.spot.label)
        .into())
}

struct Slider<'a> {
    field: &'a Field<'a>,
    wanted: f64,
    now: f64,
    /// Its keys move it the other way.
    is_reversed: bool,
}

impl Slider<'_> {
    fn left(&self) -> f64 {
        (self.wanted - self.now).abs()
    }

    fn is_set(&self) -> bool {
        self.left() <= 1e-9 * self.wanted.abs().max(1.0)
    }

    /// Presses an arrow key towards the value, and gives how far that went.
    async fn nudge(&mut self) -> Result<f64> {
        let keys = if (self.wanted > self.now) != self.is_reversed {
            ["ArrowUp", "ArrowRight"]
        } else {
            ["ArrowDown", "ArrowLeft"]
        };
        if !self.field.element.has_focus().await? && !self.field.element.focus().await? {
            return Ok(0.0);
        }
        for chord in keys.into_iter().filter_map(|key| key.parse().ok()) {
            input::press(self.field.page, chord).await?;
            let moved = self.follow().await?;
            if moved > 0.0 {
                return Ok(moved);
            }
        }
        Ok(0.0)
    }

    /// Takes note of a new value, and gives its distance from the last.
    async fn follow(&mut self) -> Result<f64> {
        for _ in 0..FRAMES {
            match self.field.element.range().await?.now {
                Some(now) if now != self.now => return Ok((now - std::mem::replace(&mut self.now, now)).abs()),
                _ => self.field.element.next_frame().await?,
            }
        }
        Ok(0.0)
    }

    /// Each drag makes up for the miss of the last, since a track may have margins or a scale of its own.
    async fn drag(&mut self, tab: &mut Tab, reach: Reach, (min, max): (f64, f64), step: f64) -> Result<()> {
        let mut share = (self.wanted - min) / (max - min);
        for _ in 0..MOST_DRAGS {
            let thumb = ready(tab, self.field.page, reach, Device::Mouse).await?;
            let way = thumb.element.way_along_track(share).await?;
            let mut grip = Grip::take(self.field.page, thumb.aim).await?;
            grip.move_by(way).await?;
            grip.release().await?;
            if self.follow().await? == 0.0 || self.is_set() || self.left() <= FEW_STEPS * step {
                break;
            }
            share += (self.wanted - self.now) / (max - min);
        }
        Ok(())
    }
}
