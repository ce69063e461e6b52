//! Findings are pasted into public trackers, so they must not name the user's folders.

use std::sync::LazyLock;

use regex::Regex;

/// Returns `text` with `…` in place of this user's home, any other folder under `/home`, and a worker's scratch folder.
pub fn without_private_folders(text: &str) -> String {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
        let own = dirs::home_dir().filter(|home| home.parent().is_some()).unwrap_or("/root".into());
        let own = regex::escape(own.to_string_lossy().trim_end_matches('/'));
        let folders = format!(r#"/[^\s"'=:(]*clfuzz-worker-\w+|{own}|/home/[\w.@-]+"#);
        Regex::new(&format!(r"(?m)(^|[^\w/.-]|-[IL])(?:{folders})($|[^\w.-])")).expect("a valid pattern")
    });
    FOLDER.replace_all(text, "$1…$2").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_is_hidden_wherever_it_stands_and_other_paths_stay() {
        let own = dirs::home_dir().unwrap().display().to_string();
        let text = format!("-I{own}/inc in {own}\n\"/home/ann/a.so\" /usr{own}/x /tmp/clfuzz-worker-a1/k.cl");
        assert_eq!(without_private_folders(&text), format!("-I…/inc in …\n\"…/a.so\" /usr{own}/x …/k.cl"));
    }
}
