//! Ranks, which equal results share.

/// Gives each item its rank, as in 1, 2, 2, 4. The items are in order, the best first.
pub fn rank_in_order<T, K: PartialEq>(
    items: &mut [T],
    key: impl Fn(&T) -> K,
    set_rank: impl Fn(&mut T, i64),
) {
    let mut ahead = 0;
    for tied in items.chunk_by_mut(|one, next| key(one) == key(next)) {
        tied.iter_mut().for_each(|item| set_rank(item, ahead + 1));
        ahead += tied.len() as i64;
    }
}
