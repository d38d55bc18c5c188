# Ruby loads this before a test command that is to be run many times. See repeat.go.
#
# It loads the project's libraries, and then forks for each line that it reads. The child leaves this file, and so
# goes on to the test command. The parent prints how that ended.
proc do
  sources = Dir.glob("**/*.rb").grep_v(%r{\Avendor/})
  own = sources.map { |file| File.basename(file, ".rb").downcase }
  libraries = sources.sort.flat_map { |file| File.binread(file).scan(%r{^require[ (]*["'](\w[\w/-]*)["']}).flatten }
  if sources.any?(/_spec\.rb\z/)
    libraries += %w[rspec/core rspec/expectations rspec/mocks rspec/core/formatters/progress_formatter
                    rspec/core/formatters/documentation_formatter rspec/support/source rspec/support/differ
                    diff/lcs diff/lcs/hunk coderay ripper]
  end
  libraries.uniq.each do |name|
    require name.downcase unless own.include?(File.basename(name).downcase)
  rescue LoadError, StandardError
    next # the tests will say so, if they need it
  end
  Minitest.load_plugins if defined?(Minitest.load_plugins)
  SimpleCov.define_singleton_method(:start) { |*| } if defined?(SimpleCov) # whose report takes longer than the tests
  GC.start

  while (line = STDIN.gets)
    limit = Float(line)
    before = Process.times
    break unless fork

    Process.wait
    after = Process.times
    cpu = after.cutime + after.cstime - before.cutime - before.cstime
    STDOUT.puts "kata #{$?.success? == true} #{$?.signaled?} #{cpu}"
    STDOUT.flush
  end
  exit!(0) unless line

  STDIN.reopen(File::NULL)
  STDOUT.reopen(ENV.delete("KATA_REPORT"), "w")
  STDERR.reopen(STDOUT)
  Process.setrlimit(:CPU, limit.ceil + 1) # for a loop that lets no other thread run
  Thread.new do
    IO.select(nil, nil, nil, 0.05) while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < limit
    Process.kill(:KILL, Process.pid)
  end
end.call

# Ruby opened its script before the fork, and would go on reading that old copy from where the last child stopped.
if $0 != "-e"
  require "kata_seed" if ENV["KATA_SEED"]
  load $0
  exit
end
