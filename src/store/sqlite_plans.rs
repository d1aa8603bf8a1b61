//! Without its query planner stability guarantee, SQLite plans most joins afresh each time that
//! sqlx binds their values, which takes longer than running them. No pragma turns it on, and a
//! build flag wouldn't reach a binary from `cargo install`.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use libsqlite3_sys as ffi;

/// Applies to every connection that is opened afterwards. Calling it again changes nothing.
pub(super) fn keep_stable() {
    // SAFETY: the function has the signature of an extension's entry point.
    unsafe { ffi::sqlite3_auto_extension(Some(on_open)) };
}

unsafe extern "C" fn on_open(
    connection: *mut ffi::sqlite3,
    _error: *mut *mut c_char,
    _api: *const ffi::sqlite3_api_routines,
) -> c_int {
    let (option, on): (c_int, c_int) = (ffi::SQLITE_DBCONFIG_ENABLE_QPSG, 1);
    // SAFETY: SQLite passes an open connection, and this option takes an int and a nullable pointer.
    unsafe { ffi::sqlite3_db_config(connection, option, on, null_mut::<c_int>()) }
}

#[cfg(test)]
mod tests {
    use sqlx::{Connection, SqliteConnection};

    use super::*;

    #[tokio::test]
    async fn a_new_connection_has_the_guarantee() {
        keep_stable();
        let mut connection = SqliteConnection::connect("sqlite::memory:").await.unwrap();
        let mut handle = connection.lock_handle().await.unwrap();
        let (unchanged, mut is_on): (c_int, c_int) = (-1, 0);
        let (raw, option) = (handle.as_raw_handle().as_ptr(), ffi::SQLITE_DBCONFIG_ENABLE_QPSG);
        // SAFETY: the handle is locked, and `is_on` outlives the call.
        unsafe { ffi::sqlite3_db_config(raw, option, unchanged, &raw mut is_on) };
        assert_eq!(is_on, 1);
    }
}
