//! For each class, the trees that no other tree of that class beats.

use make24_expr::Form;

use super::Tree;

/// A class of trees. It is `None` where the trees are not told apart.
pub(crate) type Class = Option<Form>;

#[derive(Default)]
pub(crate) struct Fronts {
    fronts: Vec<Front>,
    /// The trees of every front after its first, each with the link to the next.
    links: Vec<(Tree, u32)>,
    /// By form, a place in `fronts`. It counts only if the class there agrees, so it is never cleared.
    places: Vec<u32>,
}

/// Most fronts hold one tree, which is kept inline.
struct Front {
    class: Class,
    tree: Tree,
    next: u32,
}

const END: u32 = u32::MAX;

impl Fronts {
    pub fn clear(&mut self) {
        self.fronts.clear();
        self.links.clear();
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.fronts.len()
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.fronts) + size_of_val(&*self.links) + size_of_val(&*self.places)
    }

    /// Keeps `tree` unless one of its class beats it, and drops those that it beats.
    #[inline(always)]
    pub fn offer(
        &mut self,
        class: Class,
        tree: Tree,
        beats: impl Fn(&Tree, &Tree) -> bool,
    ) -> bool {
        let place = class.map_or(Some(&0), |form| self.places.get(form.index()));
        let front = place.and_then(|&place| self.fronts.get_mut(place as usize));
        let Some(front) = front.filter(|front| front.class == class) else {
            self.add(class, tree);
            return true;
        };
        if beats(&front.tree, &tree) {
            return false;
        }
        let (mut before, mut link) = (END, front.next);
        while let Some(&(rival, next)) = self.links.get(link as usize) {
            if beats(&rival, &tree) {
                return false;
            }
            match (beats(&tree, &rival), self.links.get_mut(before as usize)) {
                (false, _) => before = link,
                (true, Some(earlier)) => earlier.1 = next,
                (true, None) => front.next = next,
            }
            link = next;
        }
        if beats(&tree, &front.tree) {
            front.tree = tree;
        } else {
            self.links.push((tree, front.next));
            front.next = self.links.len() as u32 - 1;
        }
        true
    }

    /// Keeps the first tree of a class.
    #[inline(always)]
    pub fn add(&mut self, class: Class, tree: Tree) {
        if let Some(form) = class {
            if form.index() >= self.places.len() {
                self.places.resize(2 * form.index() + 64, 0);
            }
            self.places[form.index()] = self.fronts.len() as u32;
        }
        self.fronts.push(Front { class, tree, next: END });
    }

    /// Passes on every tree kept, those of one class together.
    #[inline(always)]
    pub fn for_each(&self, mut take: impl FnMut(Class, Tree)) {
        for &Front { class, tree, next: mut link } in &self.fronts {
            take(class, tree);
            while let Some(&(tree, next)) = self.links.get(link as usize) {
                take(class, tree);
                link = next;
            }
        }
    }
}
