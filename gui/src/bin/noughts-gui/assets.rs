//! The page's files, which are built into the program.

use axum::{Router, http::header, routing::get};

/// Each file's route and text.
macro_rules! files {
    ($($name:literal),+) => {
        &[$((concat!("/", $name), include_str!(concat!("../../../assets/", $name)))),+]
    };
}

/// The files of each content type.
const FILES: [(&str, &[(&str, &str)]); 4] = [
    ("text/html; charset=utf-8", &[("/", include_str!("../../../assets/index.html"))]),
    ("text/css", files!["style.css"]),
    ("image/svg+xml", files!["icon.svg"]),
    (
        "text/javascript",
        files![
            "address.js",
            "api.js",
            "app.js",
            "board.js",
            "dom.js",
            "game.js",
            "lesson.js",
            "lines.js",
            "moves.js",
            "notices.js",
            "requests.js",
            "settings.js",
            "sharing.js",
            "state.js",
            "transport.js",
            "view.js",
            "words.js"
        ],
    ),
];

pub fn router() -> Router {
    let mut router = Router::new();
    for (content_type, files) in FILES {
        for &(route, text) in files {
            let response = ([(header::CONTENT_TYPE, content_type)], text);
            router = router.route(route, get(response));
        }
    }
    router
}
