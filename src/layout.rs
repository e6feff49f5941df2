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
    let mut board = Board::new(count);
    for operator in graph.operators() {
        if graph.chains.is_head(operator) {
            let chain_end = |input: usize| {
                let head = graph.chains.head(input);
                Cell { column: cells[head].column + sizes[head].0, row: cells[input].row }
            };
            cells[operator] =
                board.place(&mut earlier_inputs(graph, operator).map(chain_end), sizes[operator]);
        }
        let Cell { column, mut row } = cells[operator];
        for target in graph.chained_behind(operator) {
            cells[target] = Cell { column: column + 1, row };
            row += sizes[target].1;
        }
    }
    cells
}

/// A cell for each vertex, to the right of its inputs. `heights` has the rows that each needs.
pub fn vertex_grid(graph: &Graph, heights: &[usize]) -> Vec<Cell> {
    let vertex_of = graph.vertex_indices();
    let mut cells: Vec<Cell> = Vec::with_capacity(heights.len());
    let mut board = Board::new(heights.len());
    for (head, &height) in graph.heads().zip(heights) {
        let inputs = earlier_inputs(graph, head).map(|input| cells[vertex_of[input]]);
        let cell = board.place(&mut inputs.map(|cell| Cell { column: cell.column + 1, ..cell }), (1, height));
        cells.push(cell);
    }
    cells
}

/// On a cycle, an input can come later and have no place yet.
fn earlier_inputs(graph: &Graph, operator: usize) -> impl Iterator<Item = usize> {
    graph.stream.in_edges(operator).iter().map(|edge| edge.source).filter(move |&input| input < operator)
}

/// The room that is left on a grid.
struct Board {
    /// For each column, the first row below all that is placed in it.
    free_rows: Vec<usize>,
}

impl Board {
    fn new(columns: usize) -> Self {
        Self { free_rows: vec![0; columns] }
    }

    /// Takes a rectangle that is left of none of the `wishes`, and as near to the highest as there is room.
    fn place(&mut self, wishes: &mut dyn Iterator<Item = Cell>, (width, height): (usize, usize)) -> Cell {
        let both = |a: Cell, b: Cell| Cell { column: a.column.max(b.column), row: a.row.min(b.row) };
        let Cell { column, row } = wishes.reduce(both).unwrap_or_default();
        let columns = &mut self.free_rows[column..column + width];
        let row = columns.iter().fold(row, |row, &free| row.max(free));
        columns.fill(row + height);
        Cell { column, row }
    }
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
