//! Storing what became of a post, once a front end has tried to deliver it.

use crate::community::Community;
use crate::error::Result;
use crate::model::{Due, Post};

impl Community {
    /// The post stays due, whatever `next` says, if it has changed since it was read.
    pub async fn save_post(&self, post: &Post, next: Due) -> Result<()> {
        self.store.save_post(post, next).await
    }

    pub async fn drop_post(&self, post: &Post) -> Result<()> {
        self.store.drop_post(post).await
    }
}
