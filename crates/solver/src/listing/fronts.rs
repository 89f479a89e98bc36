//! For each class, the trees that no other tree of that class beats.

use make24_expr::Form;

use super::forest::Tree;

/// A class of trees. It is `None` where the trees are not told apart.
pub(crate) type Class = Option<Form>;

#[derive(Default)]
pub(crate) struct Fronts {
    /// Each class, with the first link of its list.
    classes: Vec<(Class, u32)>,
    /// A tree and the next link.
    links: Vec<(Tree, u32)>,
    /// By form, a place in `classes`. It counts only if the class there agrees, so it is never cleared.
    places: Vec<u32>,
}

const END: u32 = u32::MAX;

impl Fronts {
    pub fn clear(&mut self) {
        self.classes.clear();
        self.links.clear();
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.classes) + size_of_val(&*self.links) + size_of_val(&*self.places)
    }

    /// Keeps `tree` unless one of its class beats it, and drops those that it beats.
    #[inline]
    pub fn offer(
        &mut self,
        class: Class,
        tree: Tree,
        beats: impl Fn(&Tree, &Tree) -> bool,
    ) -> bool {
        let place = self.place(class);
        let (mut before, mut link, mut spare) = (END, self.classes[place].1, None);
        while let Some(&(rival, next)) = self.links.get(link as usize) {
            if beats(&rival, &tree) {
                return false;
            } else if !beats(&tree, &rival) {
                before = link;
            } else {
                spare = Some(link);
                match self.links.get_mut(before as usize) {
                    Some(earlier) => earlier.1 = next,
                    None => self.classes[place].1 = next,
                }
            }
            link = next;
        }
        let entry = (tree, self.classes[place].1);
        self.classes[place].1 = spare.unwrap_or(self.links.len() as u32);
        match spare {
            Some(link) => self.links[link as usize] = entry,
            None => self.links.push(entry),
        }
        true
    }

    #[inline]
    fn place(&mut self, class: Class) -> usize {
        let guess = class.map_or(Some(&0), |form| self.places.get(form.index()));
        let agrees = |&place: &usize| self.classes.get(place).is_some_and(|it| it.0 == class);
        guess.map(|&place| place as usize).filter(agrees).unwrap_or_else(|| {
            if let Some(form) = class {
                if form.index() >= self.places.len() {
                    self.places.resize(2 * form.index() + 64, 0);
                }
                self.places[form.index()] = self.classes.len() as u32;
            }
            self.classes.push((class, END));
            self.classes.len() - 1
        })
    }

    /// Passes on every tree kept, those of one class together.
    #[inline]
    pub fn for_each(&self, mut take: impl FnMut(Class, Tree)) {
        for &(class, mut link) in &self.classes {
            while let Some(&(tree, next)) = self.links.get(link as usize) {
                take(class, tree);
                link = next;
            }
        }
    }
}
