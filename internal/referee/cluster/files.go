package cluster

import (
	"context"

	"github.com/nats-io/nats.go/jetstream"
)

// bucket names the object store for what a run cannot send in a message, which holds
// 1 MB by default: its attachment, and its outcomes.
func (q queue) bucket() string { return string(q) }

const attachmentName = "attachment"

// attach makes a run's bucket, with its attachment.
func (c *Connection) attach(ctx context.Context, q queue, attachment []byte) error {
	err := c.persist(ctx, requestTime, func(ctx context.Context) error {
		_, err := c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: q.bucket()})
		return err
	})
	if err != nil {
		return err
	}
	return c.upload(ctx, q, attachmentName, attachment)
}

func (c *Connection) upload(ctx context.Context, q queue, name string, data []byte) error {
	return c.inBucket(ctx, q, func(ctx context.Context, bucket jetstream.ObjectStore) error {
		_, err := bucket.PutBytes(ctx, name, data)
		return err
	})
}

func (c *Connection) download(ctx context.Context, q queue, name string) (data []byte, err error) {
	err = c.inBucket(ctx, q, func(ctx context.Context, bucket jetstream.ObjectStore) (err error) {
		data, err = bucket.GetBytes(ctx, name)
		return err
	})
	return data, err
}

// discard frees a file's space. If that fails, the file goes with its bucket.
func (c *Connection) discard(ctx context.Context, q queue, name string) {
	if bucket, err := c.js.ObjectStore(ctx, q.bucket()); err == nil {
		_ = bucket.Delete(ctx, name)
	}
}

// inBucket looks the bucket up for each try, so that one that was deleted ends the tries.
func (c *Connection) inBucket(ctx context.Context, q queue, transfer func(context.Context, jetstream.ObjectStore) error) error {
	return c.persist(ctx, transferTime, func(ctx context.Context) error {
		bucket, err := c.js.ObjectStore(ctx, q.bucket())
		if err != nil {
			return err
		}
		return transfer(ctx, bucket)
	})
}
