package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"hadvise/cmd/internal/git"
	"hadvise/cmd/internal/review/forge"
)

// localRequest returns the commits to compare when there is no service to ask. What the CI system
// does not say comes from the clone.
func (j *Job) localRequest(ctx context.Context) (forge.Request, error) {
	request := j.started
	if j.Since != "" {
		request = forge.Request{}
	}
	repo, err := openClone(ctx)
	if err == nil && request.Head == "" {
		request.Head, err = repo.Resolve(ctx, "HEAD")
	}
	if err != nil || cmp.Or(request.Base, request.Target) != "" {
		return request, err
	}
	if j.Since != "" {
		request.Target, err = repo.Resolve(ctx, j.Since)
		return request, err
	}
	for _, ref := range [...]string{"refs/remotes/origin/" + cmp.Or(j.targetBranch, "HEAD"), "refs/heads/" + j.targetBranch} {
		if request.Target, err = repo.Resolve(ctx, ref); err == nil {
			return request, nil
		}
	}
	return request, errors.New("there is no token, and the clone does not show the target branch; name it, as in --dry-run --since main")
}

func openClone(ctx context.Context) (*git.Repo, error) {
	repo, err := git.Open(ctx, ".")
	if err != nil {
		return nil, fmt.Errorf("a review needs a clone of the repository: %w", err)
	}
	return repo, nil
}
