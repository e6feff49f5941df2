//! Puts operators on a grid, left to right, in time linear in the job.

use crate::Job;
use crate::graph::Graph;
use crate::job::Position;

/// A place on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
}

/// A cell for each operator. Each chain fills a rectangle of its own, to the right of its inputs.
pub fn grid(graph: &Graph) -> Vec<Cell> {
    let count = graph.stream.nodes.len();
    // The columns and rows that an operator needs, with all that is chained behind it.
    let mut sizes = vec![(1, 1); count];
    for operator in graph.operators().rev() {
        let behind = || graph.chained_behind(operator).map(|target| sizes[target]);
        let width = 1 + behind().map(|(width, _)| width).max().unwrap_or(0);
        sizes[operator] = (width, behind().map(|(_, height)| height).sum::<usize>().max(1));
    }

    let mut cells = vec![Cell::default(); count];
    // For each column, the first row below all that is placed in it.
    let mut free_rows = vec![0; count];
    for operator in graph.operators() {
        if graph.chains.is_head(operator) {
            // On a cycle, an input can come later and have no place yet.
            let inputs =
                || graph.stream.in_edges(operator).iter().map(|edge| edge.source).filter(|&i| i < operator);
            let chain_end = |input| {
                let head = graph.chains.head(input);
                cells[head].column + sizes[head].0
            };
            let column = inputs().map(chain_end).max().unwrap_or(0);
            let beside_inputs = inputs().map(|input| cells[input].row).min().unwrap_or(0);
            let (width, height) = sizes[operator];
            let columns = &mut free_rows[column..column + width];
            let row = columns.iter().fold(beside_inputs, |row, &free| row.max(free));
            columns.fill(row + height);
            cells[operator] = Cell { column, row };
        }
        let Cell { column, mut row } = cells[operator];
        for target in graph.chained_behind(operator) {
            cells[target] = Cell { column: column + 1, row };
            row += sizes[target].1;
        }
    }
    cells
}

/// Gives every node a position, on a grid whose cells have this size.
pub fn arrange(job: &mut Job, cell_width: f64, cell_height: f64) {
    let graph = Graph::of(job);
    let cells = grid(&graph);
    // Sources that feed nothing are no operators, and go below the rest.
    let mut spare_rows = cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)..;
    let mut spare = || Cell { column: 0, row: spare_rows.next().unwrap_or_default() };
    let placed: Vec<Cell> = (0..job.nodes.len())
        .map(|node| graph.stream.operator_of(node).map_or_else(&mut spare, |op| cells[op]))
        .collect();
    for (node, Cell { column, row }) in job.nodes.iter_mut().zip(placed) {
        node.position = Some(Position { x: column as f64 * cell_width, y: row as f64 * cell_height });
    }
}
