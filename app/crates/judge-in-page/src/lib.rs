//! The judge, for a homework's web page. `app/web/homework-worker.js` calls it.

#[unsafe(no_mangle)]
pub extern "C" fn impish_judge() {
    impish_page::converse(impish_judge::serve);
}
