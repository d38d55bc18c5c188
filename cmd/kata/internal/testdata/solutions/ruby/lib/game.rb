require_relative "computer"
require_relative "ship"

class Game
  FLEET = { "Cruiser" => 3, "Submarine" => 2 }.freeze
  RESULTS = { miss: "was a miss", hit: "was a hit", sunk: "sunk a ship" }.freeze

  def initialize(input = $stdin, output = $stdout, dice = Random.new)
    @input = input
    @output = output
    @dice = dice
  end

  def start
    loop do
      word = ask("Welcome to BATTLESHIP. Enter p to play, or q to quit.")
      break if word == "q"

      play if word == "p"
    end
  end

  def play
    @board = Board.new
    @computer = Computer.new(@dice)
    FLEET.each do |name, length|
      @computer.hide(Ship.new(name, length))
      place(Ship.new(name, length))
    end
    turn until @board.all_sunk? || @computer.board.all_sunk?
    @output.puts(@computer.board.all_sunk? ? "You won!" : "I won!")
  end

  private

  def ask(question)
    @output.puts question
    @input.gets.chomp
  end

  def place(ship)
    @output.puts @board.render(true)
    answer = ask("Enter the squares for the #{ship.name} (#{ship.length} spaces):")
    answer = ask("Those are invalid coordinates. Please try again:") until @board.place(ship, answer.split)
  end

  def turn
    @output.puts @computer.board.render, @board.render(true)
    fire("Your", @computer.board, target)
    return if @computer.board.all_sunk?

    sleep 1
    coordinate = @computer.aim(@board)
    @computer.learn(coordinate, fire("My", @board, coordinate))
  end

  def target
    answer = ask("Enter the coordinate for your shot:")
    until @computer.board.untried.include?(answer)
      answer = ask(@computer.board.valid_coordinate?(answer) ? "You have tried that. Choose another:" : "Not a square:")
    end
    answer
  end

  def fire(whose, board, coordinate)
    cell = board.cells[coordinate]
    cell.fire_upon
    @output.puts "#{whose} shot on #{coordinate} #{RESULTS[cell.result]}."
    cell.result
  end
end
