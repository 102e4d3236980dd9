//! The Share window: a link to copy, or a page to save.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui, vec2};

use crate::documents::{Exporter, Purpose, Shareable, find_player};
use crate::exchange::{LONGEST_SAFE_LINK, PageFormat, Player, Source, check_address, tidy_address};
use crate::host::{Host, Job, JobState};
use crate::level::Error;
use crate::ui::theme::{RADIUS, Theme, icon};
use crate::ui::widgets::{Dialog, hint, primary_button, section, text_box, warning};
use crate::ui::workspace::Common;
use crate::wording::sentence;

/// Of a link, as many characters as there could be room to show.
const SHOWN: usize = 120;

/// A job, and then its result.
enum Awaited<T> {
    Running(Job<Result<T, Error>>),
    Ready(T),
    Refused(String),
}

impl<T: Send + 'static> Awaited<T> {
    fn start(host: &Host, work: impl Future<Output = Result<T, Error>> + Send + 'static) -> Self {
        Self::Running(host.start_sliced(work))
    }

    fn poll(&mut self) {
        let Self::Running(job) = self else { return };
        match job.poll() {
            JobState::Running => {}
            JobState::Done(Ok(value)) => *self = Self::Ready(value),
            JobState::Done(Err(error)) => *self = Self::Refused(sentence(error.message())),
            JobState::Failed => *self = Self::Refused("That did not finish".into()),
        }
    }
}

fn pack(offer: &Shareable, host: &Host) -> Awaited<Arc<Source>> {
    let offer = offer.clone();
    Awaited::start(host, async move { offer.source().await.map(Arc::new) })
}

pub(super) struct ShareWindow {
    /// At least one.
    offers: Vec<Shareable>,
    chosen: usize,
    packed: Awaited<Arc<Source>>,
    player: Awaited<Arc<Player>>,
    /// As it is being typed. The setting takes it whenever it is whole.
    address: String,
    is_copied: bool,
}

impl ShareWindow {
    pub fn new(offers: Vec<Shareable>, common: &Common) -> Option<Self> {
        let (host, lent) = (&common.host, common.host.clone());
        Some(Self {
            packed: pack(offers.first()?, host),
            offers,
            chosen: 0,
            player: Awaited::start(host, async move { find_player(&lent).map(Arc::new) }),
            address: host.own_address.as_ref().unwrap_or(&common.preferences.link_address).clone(),
            is_copied: false,
        })
    }

    /// Returns whether it has been closed.
    pub fn show(&mut self, common: &mut Common) -> bool {
        self.packed.poll();
        self.player.poll();
        let mut page = None;
        let dialog = Dialog { has_primary: false, ..Dialog::new(&[((), "Close")], ()) };
        let answer = dialog.show(&common.ctx.clone(), |ui| {
            self.choice(ui, &common.host);
            if matches!(&self.packed, Awaited::Ready(packed) if packed.title.trim().is_empty()) {
                hint(ui, "It has no title for others to see. A level's or a pack's is set in the World panel.");
            }
            self.link(ui, common);
            page = self.page(ui);
        });
        let is_closed = answer.is_some() || page.is_some();
        page.into_iter().for_each(|exporter| common.files.choose(Purpose::Export(exporter)));
        is_closed
    }

    fn choice(&mut self, ui: &mut Ui, host: &Host) {
        if let [only] = &self.offers[..] {
            ui.heading(format!("Share {}", only.label().to_lowercase()));
            return;
        }
        ui.heading("Share");
        let before = self.chosen;
        ui.horizontal_wrapped(|ui| {
            for (place, offer) in self.offers.iter().enumerate() {
                ui.radio_value(&mut self.chosen, place, offer.label());
            }
        });
        if self.chosen != before {
            (self.packed, self.is_copied) = (pack(&self.offers[self.chosen], host), false);
        }
    }

    fn is_link_too_long(&self) -> bool {
        matches!(&self.packed, Awaited::Ready(packed)
            if self.address.len() + packed.fragment.len() > LONGEST_SAFE_LINK)
    }

    fn link(&mut self, ui: &mut Ui, common: &mut Common) {
        section(ui, "A link");
        if common.host.own_address.is_none() {
            self.address_field(ui, &mut common.preferences.link_address);
        }
        let is_too_long = self.is_link_too_long();
        let fragment = match &self.packed {
            Awaited::Running(_) => return hint(ui, "Packing…"),
            Awaited::Refused(why) => return warning(ui, why),
            Awaited::Ready(packed) => &packed.fragment,
        };
        let address = tidy_address(&self.address);
        let shown: String = address.chars().chain(fragment.chars()).take(SHOWN).collect();
        let (mark, label) =
            if self.is_copied { (icon::CHECK, "Copied") } else { (icon::LINK, "Copy link") };
        let label = format!("{mark}  {label}");
        let copy = if is_too_long { egui::Button::new(label) } else { primary_button(ui, &label) };
        let row = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), row, |ui| {
            let can_copy = check_address(&self.address).is_ok();
            if ui.add_enabled(can_copy, copy.min_size(vec2(112.0, 32.0))).clicked() {
                ui.ctx().copy_text(format!("{address}{fragment}"));
                self.is_copied = true;
            }
            let (theme, text) = (Theme::of(ui), RichText::new(shown).color(Theme::of(ui).weak));
            egui::Frame::new().fill(theme.well).corner_radius(RADIUS).inner_margin(8).show(
                ui,
                |ui| {
                    ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
                },
            );
        });
        let length = address.len() + fragment.len();
        if is_too_long {
            let advice = "which a chat or an e-mail may cut off. Send the page instead.";
            warning(ui, &format!("It has {length} characters, {advice}"));
        } else {
            hint(
                ui,
                &format!("{length} characters. All of it is in the link: nothing is uploaded."),
            );
        }
    }

    fn address_field(&mut self, ui: &mut Ui, setting: &mut String) {
        const LABEL: &str = "Address of a Carom site";
        ui.label("The address of Carom on the web, to put in front:");
        self.is_copied &= !text_box(ui, LABEL, &mut self.address, ui.available_width()).changed();
        match check_address(&self.address) {
            Err(why) => return warning(ui, &sentence(why)),
            Ok(()) => *setting = self.address.trim().into(),
        }
        if setting.is_empty() {
            hint(ui, "With no address, the link opens only by pasting it into Carom.");
        }
    }

    fn page(&self, ui: &mut Ui) -> Option<Exporter> {
        section(ui, "A page");
        hint(
            ui,
            "One file that plays in a browser with no network: from a disk, an e-mail or itch.io.",
        );
        let ready = match (&self.packed, &self.player) {
            (Awaited::Ready(packed), Awaited::Ready(player)) => Some((packed, player)),
            (_, Awaited::Refused(why)) => {
                ui.add(
                    egui::Label::new(
                        RichText::new(why.replace('`', "\"")).color(Theme::of(ui).warning),
                    )
                    .selectable(true),
                );
                None
            }
            (_, Awaited::Running(_) | Awaited::Ready(_)) => None,
        };
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (format, mark, label) in [
                (PageFormat::Html, icon::FILE_HTML, "Save a page…"),
                (PageFormat::Zip, icon::FILE_ZIP, "Save a zip for itch.io…"),
            ] {
                let label = format!("{mark}  {label}");
                let leads = format == PageFormat::Html && self.is_link_too_long();
                let button =
                    if leads { primary_button(ui, &label) } else { egui::Button::new(label) };
                if ui.add_enabled(ready.is_some(), button.min_size(vec2(0.0, 32.0))).clicked() {
                    chosen = Some(format);
                }
            }
        });
        let (source, player) = ready?;
        Some(Exporter::of_page(source.clone(), player.clone(), chosen?))
    }
}
