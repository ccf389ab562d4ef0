//! Placing the nodes of a tree side by side, as close as their outlines allow.

/// For each level from a node down, how far its subtree reaches left and right of the node.
type Contour = Vec<(f64, f64)>;

/// The centre of each node, with the tree's left edge at 0, and the tree's width. A node comes
/// after its parent.
pub(super) fn centres(parents: &[Option<usize>], widths: &[f64], gap: f64) -> (Vec<f64>, f64) {
    let mut children = vec![Vec::new(); parents.len()];
    for (index, parent) in parents.iter().enumerate() {
        parent
            .iter()
            .for_each(|&parent| children[parent].push(index));
    }
    // Children come after their parent, so going backwards meets them first.
    let mut contours: Vec<Contour> = vec![Vec::new(); parents.len()];
    let mut offsets = vec![0.0; parents.len()];
    for (index, family) in children.iter().enumerate().rev() {
        let mut below: Contour = Vec::new();
        for &child in family {
            let contour = std::mem::take(&mut contours[child]);
            let clearances = below
                .iter()
                .zip(&contour)
                .map(|(left, right)| left.1 + gap - right.0);
            let shift = clearances.fold(0.0, f64::max);
            offsets[child] = shift;
            for (level, (left, right)) in contour.into_iter().enumerate() {
                match below.get_mut(level) {
                    Some(reach) => reach.1 = right + shift,
                    None => below.push((left + shift, right + shift)),
                }
            }
        }
        // A move between two calls looks best midway, not pressed against the first.
        for trio in family
            .windows(3)
            .filter(|trio| children[trio[1]].is_empty())
        {
            let left = offsets[trio[0]] + widths[trio[0]] / 2.0;
            let right = offsets[trio[2]] - widths[trio[2]] / 2.0;
            offsets[trio[1]] = (left + right) / 2.0;
        }
        let middle = family.last().map_or(0.0, |&last| offsets[last] / 2.0);
        family.iter().for_each(|&child| offsets[child] -= middle);
        let own = (-widths[index] / 2.0, widths[index] / 2.0);
        let below = below
            .into_iter()
            .map(|(left, right)| (left - middle, right - middle));
        contours[index] = [own].into_iter().chain(below).collect();
    }
    let reach = |(a, b): (f64, f64), &(left, right): &(f64, f64)| (a.min(left), b.max(right));
    let (left, right) = contours[0].iter().fold((0.0, 0.0), reach);
    for (index, parent) in parents.iter().enumerate() {
        offsets[index] += parent.map_or(-left, |parent| offsets[parent]);
    }
    (offsets, right - left)
}
