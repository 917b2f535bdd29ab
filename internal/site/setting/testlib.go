package setting

import (
	"context"
	"fmt"

	"quarry/internal/base/blob"
	"quarry/internal/importer"
)

const testlibField = "testlib"

// TestlibForm gives the site its testlib.h. That is for admins, since it is compiled into everyone's checkers.
var TestlibForm = Form{Files: []string{testlibField}, AdminsOnly: true}

// HasTestlib reports whether the site has been given that header.
func (s *Service) HasTestlib(ctx context.Context) (bool, error) {
	header, err := s.store.Testlib(ctx)
	return header != "", err
}

// FinishTestlib keeps the header for the packages that lack it. It builds again those that have failed for want of
// it, and says how many they are.
func (s *Service) FinishTestlib(ctx context.Context, u *Upload) (retried int, err error) {
	header, err := u.testlib(ctx)
	if err != nil {
		return 0, refuseBadPackage(err)
	}
	if err := s.store.PutBlobs(ctx, u.scratch.Cache, []blob.ID{header}, nil); err != nil {
		return 0, err
	}
	retried, tickets, err := s.store.SetTestlib(ctx, header)
	if err != nil {
		return 0, err
	}
	s.queue.Send(ctx, tickets)
	s.audit.Record(ctx, u.actor, "testlib", string(header), fmt.Sprint("retried=", retried))
	return retried, nil
}

func (u *Upload) testlib(ctx context.Context) (blob.ID, error) {
	files, err := u.tree(testlibField)
	if err != nil {
		return "", err
	}
	return importer.ChooseTestlib(importer.Open(ctx, u.scratch.Cache, files))
}

// testlibFor returns the header that came with an upload, or else the site's, or "".
func (s *Service) testlibFor(ctx context.Context, u *Upload) (blob.ID, error) {
	if u.files[testlibField] != nil {
		return u.testlib(ctx)
	}
	return s.store.Testlib(ctx)
}

// supplyTestlib gives a package the site's header, if it needs one.
func (s *Service) supplyTestlib(ctx context.Context, draft *importer.Draft) error {
	header, err := s.store.Testlib(ctx)
	if err != nil || header == "" {
		return err
	}
	return draft.SupplyTestlib(header)
}
