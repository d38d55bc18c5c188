package accept

import "context"

// Marks is Judge, without the time that it takes to shrink each fault.
func (p Program) Marks(ctx context.Context) (Verdict, error) {
	return p.judgeAndShrink(ctx, 0)
}
