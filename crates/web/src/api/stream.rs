//! An answer that comes as lines of JSON: news while the work goes on, and then a `result` or an `error`.

use std::convert::Infallible;

use axum::body::Body;
use futures_util::stream::{once, select, unfold};
use futures_util::{FutureExt, StreamExt};
use serde_json::{Value as Json, json};
use tokio::sync::watch;
use unica_model::puzzle::Budget;

use crate::error::HttpError;
use crate::lane::Admitted;

/// The work never waits for the page. News that has not been sent yet gives way to the next.
pub(super) struct News(watch::Sender<Json>);

impl News {
    pub fn tell(&self, news: Json) {
        self.0.send_replace(json!({"news": news}));
    }
}

pub(super) fn of(
    job: Admitted,
    work: impl FnOnce(Vec<u8>, Budget, &News) -> Result<Json, HttpError> + Send + 'static,
) -> Body {
    let (sender, receiver) = watch::channel(Json::Null);
    let last = job.run(move |body, budget| work(body, budget, &News(sender))).map(|outcome| match outcome {
        Ok(result) => json!({"result": result}),
        Err(error) => json!({"error": error.cause}),
    });
    let news = unfold(receiver, |mut receiver| async {
        receiver.changed().await.ok()?;
        let latest = receiver.borrow_and_update().clone();
        Some((latest, receiver))
    });
    Body::from_stream(select(news, once(last)).map(|event| Ok::<_, Infallible>(format!("{event}\n"))))
}
