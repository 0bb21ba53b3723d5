//! Where points come to rest along one axis, when springs join them to each other and to anchors.

/// A spring is stiffer the shorter it is now, so that its energy stands for its length. This bounds that.
const SHORTEST: f32 = 4.0;
const STEPS: usize = 25;

pub struct Springs {
    /// The two ends of each, and its stiffness.
    springs: Vec<(u32, u32, f32)>,
    /// The stiffness of each point's tie to its anchor, and the anchor.
    ties: Vec<(f32, f32)>,
}

impl Springs {
    /// Each link has the cost of a unit of its length, and `tie` is that of the ties.
    pub fn new(links: &[([usize; 2], f32)], points: &[f32], anchors: &[f32], tie: f32) -> Springs {
        let stiffness = |cost: f32, one: f32, other: f32| cost / (one - other).abs().max(SHORTEST);
        let spring = |&([one, other], cost): &([usize; 2], f32)| {
            (one as u32, other as u32, stiffness(cost, points[one], points[other]))
        };
        let ties = points
            .iter()
            .zip(anchors)
            .map(|(&point, &anchor)| (stiffness(tie, point, anchor), anchor));
        Springs { springs: links.iter().map(spring).collect(), ties: ties.collect() }
    }

    /// By a few steps of conjugate gradients from `points`.
    pub fn rest(&self, mut points: Vec<f32>) -> Vec<f32> {
        let mut totals = Vec::from_iter(self.ties.iter().map(|tie| tie.0));
        for &(one, other, stiffness) in &self.springs {
            totals[one as usize] += stiffness;
            totals[other as usize] += stiffness;
        }
        let pulls = self.ties.iter().zip(self.resistance(&points));
        let mut forces =
            Vec::from_iter(pulls.map(|((stiffness, anchor), back)| stiffness * anchor - back));
        let (mut direction, mut last) = (vec![0.0; points.len()], f32::INFINITY);
        for _ in 0..STEPS {
            let scaled =
                Vec::from_iter(forces.iter().zip(&totals).map(|(force, total)| force / total));
            let energy = dot(&forces, &scaled);
            if energy < f32::EPSILON {
                break;
            }
            direction
                .iter_mut()
                .zip(scaled)
                .for_each(|(way, new)| *way = new + *way * energy / last);
            let resistance = self.resistance(&direction);
            let step = energy / dot(&direction, &resistance);
            points.iter_mut().zip(&direction).for_each(|(point, way)| *point += step * way);
            forces.iter_mut().zip(resistance).for_each(|(force, back)| *force -= step * back);
            last = energy;
        }
        points
    }

    /// The forces against these displacements.
    fn resistance(&self, moves: &[f32]) -> Vec<f32> {
        let mut forces = Vec::from_iter(self.ties.iter().zip(moves).map(|(tie, by)| tie.0 * by));
        for &(one, other, stiffness) in &self.springs {
            let force = stiffness * (moves[one as usize] - moves[other as usize]);
            forces[one as usize] += force;
            forces[other as usize] -= force;
        }
        forces
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
