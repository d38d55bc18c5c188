# kata loads this before a Ruby program that has a seed. See seed.go.
$stdout.sync = true

module KataSeed
  PROJECT = File.join(Dir.pwd, "")

  File.write(ENV["KATA_STARTS"], "#{$0}\n", mode: "a")
  seed = Integer(ENV["KATA_SEED"])
  starts = File.readlines(ENV["KATA_STARTS"], chomp: true).count($0)
  SOURCE = Random.new(seed * 1000 + starts)
  @clock = 1_800_000_000r + SOURCE.rand(100_000_000)

  def self.pass(seconds)
    @clock += seconds.to_r
  end

  def self.now
    pass(0.001000003r)
  end

  # A second passes with each seeding, so that the next game that is seeded by the clock is another.
  def self.or_next(seed)
    pass(1)
    seed || SOURCE.rand(2**62)
  end

  def self.game?(place)
    path = File.expand_path(place&.path || "/", PROJECT)
    path.start_with?(PROJECT) && !path.delete_prefix(PROJECT).match?(/(\b|_)(test|spec)/i)
  end

  # Finds a file as a Mac would, whatever the case of its name. Libraries have names in small letters.
  def self.in_any_case(name)
    dirs = name.start_with?(".") ? [Dir.pwd] : $LOAD_PATH
    wanted = dirs.map { |dir| File.expand_path(name.delete_suffix(".rb") + ".rb", dir) }
    files = Dir.glob("**/*.rb", base: PROJECT).map { |file| PROJECT + file }
    own = files.find { |file| wanted.any? { |path| path.casecmp?(file) } }
    own || (name.downcase if name.match?(%r{\A\w[\w/]*\z}) && name != name.downcase)
  end

  # Most students load this debugger, which takes longer than all the rest of a run. So it is loaded only
  # if it is used, and so are the libraries that come with it.
  def self.put_off_pry
    { Pry: "pry.rb", FileUtils: "fileutils", Forwardable: "forwardable", OpenStruct: "ostruct", Pathname: "pathname",
      SimpleDelegator: "delegate", StringIO: "stringio", Tempfile: "tempfile" }.each do |constant, library|
      Object.autoload(constant, library)
    end
    Binding.define_method(:pry) { Pry.start(self) } unless Binding.method_defined?(:pry)
    true
  end

  module Loading
    private

    def require(name)
      return KataSeed.put_off_pry if File.path(name).casecmp?("pry")
      super
    rescue LoadError => error
      found = error.path == File.path(name) && KataSeed.in_any_case(error.path)
      found ? super(found) : raise
    ensure
      # An error is shown at the student's own line.
      $!.backtrace&.reject! { |line| line.start_with?(__FILE__) || line.include?("kernel_require.rb") } if $!
    end

    def require_relative(name)
      from = caller_locations(1, 1).first
      require File.expand_path(name, File.dirname(from.absolute_path || from.path))
    end
  end
  Object.include(Loading)

  module Generator
    def initialize(seed = nil)
      super(KataSeed.or_next(seed))
    end
  end
  Random.prepend(Generator)

  def self.replace(owner, name, &body)
    hidden = owner.private_method_defined?(name)
    owner.alias_method(name, name) # which keeps Ruby from warning
    owner.define_method(name, &body)
    owner.send(:private, name) if hidden
  end

  real_srand, real_sleep, real_new = Random.method(:srand), Kernel.method(:sleep), Time.method(:new).unbind
  real_system = Kernel.method(:system)
  [Kernel, Kernel.singleton_class, Random.singleton_class].each do |owner|
    replace(owner, :srand) { |number = nil| real_srand.call(KataSeed.or_next(number)) }
  end
  [Kernel, Kernel.singleton_class].each do |owner|
    replace(owner, :sleep) do |*seconds|
      KataSeed.pass(seconds.first || 0)
      KataSeed.game?(caller_locations(1, 1).first) ? 0 : real_sleep.call(*seconds)
    end
    # To start a program in every turn would take longer than all the rest of a game.
    replace(owner, :system) { |*command| command == ["clear"] || real_system.call(*command) }
  end
  replace(Random.singleton_class, :new_seed) { KataSeed.or_next(nil) }
  replace(Random.singleton_class, :urandom) { |size| SOURCE.bytes(size) } # which SecureRandom uses
  replace(Time.singleton_class, :now) { |**zone| at(KataSeed.now, **zone) }
  replace(Time.singleton_class, :new) do |*parts, **zone|
    next now(**zone) if parts.empty?
    zone.empty? ? real_new.bind(self).call(*parts) : real_new.bind(self).call(*parts, **zone) # as Ruby 2 needs
  end
  srand
end
